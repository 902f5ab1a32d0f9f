// Follows one worktree: every folder that git does not ignore, and the git folder's top level for HEAD and the index.
import { readdirSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { attempt } from '../files/write.ts';
import { fields, runGit, tryGit } from '../git/run.ts';
import type { Worktree } from '../model/worktree.ts';
import { statOf } from '../platform/disk.ts';
import { fsPath, nameOfBytes } from '../platform/file-names.ts';
import { isWithin } from '../platform/paths.ts';
import { system } from '../platform/system.ts';
import { FolderWatches } from './folder-watches.ts';
import type { Log } from './log.ts';

/** Bounds what is kept about single events, however many come. */
const MOST_REMEMBERED = 2000;

function subfoldersOf(folder: string): string[] {
  let found: string[] = [];
  attempt(() => {
    const entries = readdirSync(fsPath(folder), { withFileTypes: true, encoding: 'buffer' });
    found = entries.filter((entry) => entry.isDirectory()).map(({ name }) => join(folder, nameOfBytes(name)));
  });
  return found;
}

export class TreeWatch {
  private readonly folders: FolderWatches;
  private readonly gitFolder: FolderWatches;
  /** Ignored files that are written to, such as a server's log. Their events are dropped. */
  private ignored = new Set<string>();
  /** Tracked files that an ignore rule matches, and the folders over them. Git does not ignore those. */
  private exempt = new Set<string>();
  private bulk: string[] = [];
  private readonly touched = new Set<string>();
  private readonly renamed = new Set<string>();
  private needsScan = true;
  private hasGitActed = false;

  constructor(
    private readonly worktree: Worktree,
    private readonly onChange: () => void,
    log: Log,
  ) {
    const recursiveRoot = system().watchesRecursively ? worktree.root : undefined;
    this.folders = new FolderWatches((path, isRename) => this.onEvent(path, isRename), log, recursiveRoot);
    this.gitFolder = new FolderWatches((path) => this.onGitEvent(basename(path)), log);
  }

  get isIncomplete(): boolean {
    return this.folders.isIncomplete || this.gitFolder.isIncomplete;
  }

  /** For when events may have been missed. */
  distrust(): void {
    this.needsScan = true;
  }

  /**
   * Watches the folders that have appeared. A look must follow, for what was written in them meanwhile.
   * Returns the paths touched since the last call, or undefined if anything may have changed.
   */
  catchUp(dirty: Set<string>): string[] | undefined {
    const touched = [...this.touched];
    const isComplete = !this.needsScan && !this.hasGitActed && !this.isIncomplete && touched.length < MOST_REMEMBERED;
    if (this.needsScan) this.scan();
    else this.absorbEvents(dirty);
    this.hasGitActed = false;
    return isComplete ? touched : undefined;
  }

  /** Stops following what lies in bulk folders, except for the folders of these files. */
  leaveOut(bulk: string[], except: string[]): void {
    if (this.bulk.some((folder) => !bulk.includes(folder) && statOf(folder))) {
      this.distrust();
      this.onChange();
    }
    for (const folder of bulk) if (!this.bulk.includes(folder)) this.folders.remove(folder);
    this.bulk = bulk;
    for (const path of except) this.folders.add(dirname(path));
  }

  private absorbEvents(dirty: Set<string>): void {
    const renamed = [...this.renamed];
    this.renamed.clear();
    for (const path of renamed) if (this.folders.has(path)) this.folders.remove(path);
    this.watchBelow(renamed.filter((path) => statOf(path)?.isDirectory()));
    const unexplained = [...this.touched].filter((path) => !dirty.has(path) && statOf(path)?.isFile());
    this.touched.clear();
    if (this.ignored.size > MOST_REMEMBERED) this.ignored.clear();
    for (const path of this.ignoredAmong(unexplained, [])) this.ignored.add(path);
  }

  close(): void {
    this.folders.clear();
    this.gitFolder.clear();
  }

  private onEvent(path: string, isRename: boolean): void {
    const { root, gitDir } = this.worktree;
    // A recursive watch also reports that the git folder has changed, as it does with every git command.
    if (path === gitDir) return;
    // An event that names nothing stands for any that were dropped.
    if (path === root || /\/\.git(ignore|attributes)?$/.test(path)) this.needsScan = true;
    else if (this.ignored.has(path) && !(isRename && statOf(path)?.isDirectory())) return;
    if (this.touched.size < MOST_REMEMBERED) this.touched.add(path);
    if (isRename && this.renamed.size < MOST_REMEMBERED) this.renamed.add(path);
    else if (isRename) this.needsScan = true;
    this.onChange();
  }

  private onGitEvent(name: string): void {
    if (name === 'exclude') this.needsScan = true;
    // An ignored file may have been added by force.
    if (name === 'index') this.ignored.clear();
    if (!/^(HEAD|index|exclude|rebase-\w+|MERGE_\w+)(\.lock)?$/.test(name)) return;
    this.hasGitActed = true;
    this.onChange();
  }

  private scan(): void {
    const { root, gitDir, commonDir } = this.worktree;
    this.close();
    for (const set of [this.ignored, this.touched, this.renamed]) set.clear();
    for (const folder of [gitDir, join(commonDir, 'info')]) this.gitFolder.add(folder);
    this.exempt = new Set();
    for (const name of fields(tryGit(this.worktree, ['ls-files', '-z', '-ci', '--exclude-standard']) ?? ''))
      for (let path = join(root, name); path.length > root.length; path = dirname(path)) this.exempt.add(path);
    this.folders.add(root);
    this.watchBelow(subfoldersOf(root));
    this.needsScan = false;
  }

  /** A level at a time, so that git is asked once for each depth, and no ignored folder is entered. */
  private watchBelow(tops: string[]): void {
    for (let level = tops; level.length > 0;) {
      // Looking each folder up in the index would take seconds in a large tree.
      const ignored = new Set(this.ignoredAmong(level, ['--no-index']).filter((path) => !this.exempt.has(path)));
      const isRepository = (path: string): boolean =>
        path.endsWith('/.git') || statOf(join(path, '.git')) !== undefined;
      const isBulk = (path: string): boolean => this.bulk.some((folder) => isWithin(folder, path));
      const own = level.filter((path) => !ignored.has(path) && !isRepository(path) && !isBulk(path));
      for (const folder of own) this.folders.add(folder);
      level = own.flatMap(subfoldersOf);
    }
  }

  private ignoredAmong(paths: string[], flags: string[]): string[] {
    if (paths.length === 0) return [];
    const { root } = this.worktree;
    // The dot keeps a leading colon from being read as pathspec magic.
    const input = paths.map((path) => `./${relative(root, path)}\0`).join('');
    const { stdout } = runGit(this.worktree, ['check-ignore', '-z', '--stdin', ...flags], { input });
    return fields(nameOfBytes(stdout)).map((name) => join(root, name));
  }
}
