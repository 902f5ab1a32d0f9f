// An index: the worktree's own, which all its sessions share, or a private one in the scratch folder.
import { copyFileSync, statSync, utimesSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { makeFolder } from '../../files/write.ts';
import { fields } from '../../git/run.ts';
import type { Entry } from '../../git/status.ts';
import { statOf } from '../../platform/disk.ts';
import { ABSENT, type Content, isExecutable, readContent, stampOf } from '../../snapshots/content.ts';
import { writeContent } from '../../snapshots/write.ts';
import type { UserGit } from './user-git.ts';

/** By name relative to the worktree's root. Undefined stands for no file. */
export type Entries = Map<string, Entry | undefined>;

export const isSameEntry = (one: Entry | undefined, other: Entry | undefined): boolean =>
  one?.hash === other?.hash && one?.mode === other?.mode;

/** The new side of each row of a raw diff. Unmerged files are left out. */
export function entriesInDiff(output: string): Entries {
  const entries: Entries = new Map();
  const rows = fields(output);
  for (let row = 0; row < rows.length; row += 2) {
    const [, mode = '', , hash = '', status] = rows[row]?.split(' ') ?? [];
    if (status !== 'U') entries.set(rows[row + 1] ?? '', status === 'D' ? undefined : { mode, hash });
  }
  return entries;
}

export const emptyTree = (git: UserGit): string => git.run(['hash-object', '-t', 'tree', '--stdin'], '');

/** Gives the files in another folder the attributes that they have in the worktree. */
function copyAttributes(root: string, folder: string, files: { name: string }[]): void {
  const above = (name: string): string[] => (name === '.' ? [] : [dirname(name), ...above(dirname(name))]);
  const names = new Set(files.flatMap(({ name }) => above(name).map((one) => join(one, '.gitattributes'))));
  for (const { name } of files) names.delete(name);
  for (const name of names) {
    const stat = statOf(join(root, name));
    if (stat?.isFile()) writeContent(join(folder, name), readContent(join(root, name), stat));
  }
}

export class IndexFile {
  readonly git: UserGit;

  private constructor(
    git: UserGit,
    readonly path: string,
  ) {
    this.git = git.with({ GIT_INDEX_FILE: path });
  }

  static shared = (git: UserGit): IndexFile => new IndexFile(git, join(git.worktree.gitDir, 'index'));

  static empty = (git: UserGit): IndexFile => new IndexFile(git, git.newPath('index'));

  /** The copy keeps sparse entries and the file times that git has cached, which spares hooks a read of every file. */
  static copyOfShared(git: UserGit): IndexFile {
    const [shared, copy] = [IndexFile.shared(git).path, IndexFile.empty(git)];
    if (!statOf(shared)) return copy;
    // Git trusts the cached times only as far as the index's own time.
    const { atime, mtime } = statSync(shared);
    copyFileSync(shared, copy.path);
    utimesSync(copy.path, atime, mtime);
    return copy;
  }

  /** A private index with the files of a commit, or with none. */
  static of(git: UserGit, commit: string | undefined): IndexFile {
    const index = IndexFile.copyOfShared(git);
    index.git.run(['read-tree', ...(commit ? ['--reset', commit] : ['--empty'])]);
    return index;
  }

  /** A private index with only these files. In a large repository it is far quicker to write than a whole one. */
  static holding(git: UserGit, entries: Entries): IndexFile {
    const index = IndexFile.empty(git);
    index.set(new Map([...entries].filter(([, entry]) => entry)));
    return index;
  }

  stamp = (): string => stampOf(statOf(this.path));

  writeTree = (): string => this.git.run(['write-tree']);

  changesSince(commit: string | undefined): Entries {
    // The last flag keeps a `submodule.<name>.ignore` setting from hiding a moved submodule.
    const flags = ['--cached', '-z', '--ita-invisible-in-index', '--ignore-submodules=none'];
    return entriesInDiff(this.git.run(['diff-index', ...flags, commit ?? emptyTree(this.git), '--']));
  }

  set(entries: Entries): void {
    if (entries.size === 0) return;
    // A removal needs a hash of the right length, and any will do.
    const any = [...entries.values()].find(Boolean)?.hash ?? emptyTree(this.git);
    const rows = [...entries].map(([name, entry]) => `${entry?.mode ?? 0} ${entry?.hash ?? any}\t${name}\0`);
    this.git.run(['update-index', '-z', '--index-info'], rows.join(''));
  }

  addFromDisk(names: string[], git = this.git): void {
    const input = names.map((name) => `${name}\0`).join('');
    if (input) git.run(['update-index', '--add', '--remove', '--replace', '-z', '--stdin'], input);
  }

  /** Writes these entries into the scratch folder, and gives a function that reads one. */
  checkOut(names: string[]): (name: string) => Content {
    const folder = this.git.newPath('files');
    const input = names.map((name) => `${name}\0`).join('');
    if (input) this.git.run(['checkout-index', `--prefix=${folder}/`, '-z', '--stdin'], input);
    return (name) => readContent(join(folder, name), statOf(join(folder, name)));
  }

  /** Stages content as if it were on disk, so git converts line ends and encodings by its own rules, in one process. */
  addContents(files: { name: string; content: Content; isFiltered?: boolean }[]): void {
    const folder = this.git.newPath('files');
    makeFolder(folder);
    // A filter may be a script that is found from the real worktree only.
    const filtered = files.filter(({ isFiltered, content }) => isFiltered && content.kind === 'file');
    const plain = files.filter((file) => !filtered.includes(file));
    copyAttributes(this.git.worktree.root, folder, plain);
    for (const { name, content } of plain) if (content.kind !== 'absent') writeContent(join(folder, name), content);
    this.addFromDisk(
      plain.map(({ name }) => name),
      this.git.with({ GIT_DIR: this.git.worktree.gitDir, GIT_WORK_TREE: folder }, folder),
    );
    const entryOf = (name: string, content: Content): Entry => ({
      mode: isExecutable(content) ? '100755' : '100644',
      hash: this.git.run(['hash-object', '-w', '--stdin', `--path=${name}`], content.bytes),
    });
    this.set(new Map(filtered.map(({ name, content }) => [name, entryOf(name, content)])));
  }
}

/**
 * Gives each entry as a checkout would write it.
 * @param index one that has these entries already, which saves a start of git
 */
export function checkOut(git: UserGit, entries: Entries, index?: IndexFile): (name: string) => Content {
  const names = [...entries].flatMap(([name, entry]) => (entry ? name : []));
  const contentOf = (index ?? IndexFile.holding(git, entries)).checkOut(names);
  return (name) => (entries.get(name) ? contentOf(name) : ABSENT);
}
