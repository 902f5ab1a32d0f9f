// Changes the index that all sessions share, and keeps whatever else is staged there.
import { statOf } from '../platform/disk.ts';
import { type Content, isSame } from '../snapshots/content.ts';
import { indexVersionOf } from '../snapshots/files-to-save.ts';
import { saveSnapshot } from '../snapshots/save.ts';
import { StartOver } from './contention.ts';
import { checkOut, type Entries, IndexFile, isSameEntry } from './git/index-file.ts';
import type { UserGit } from './git/user-git.ts';
import { Refusal } from './refusal.ts';
import { editsOf } from './split/edits.ts';
import { type EditChanges, transplant } from './split/transplant.ts';
import type { SplitFile } from './selection.ts';
import type { SeenFile, Survey } from './survey.ts';
import { type LoadedFile, loadVersions, type NewVersion, withChosenEdits } from './versions.ts';

/** The entries that these versions get when they are staged. */
export function entriesFor(
  git: UserGit,
  head: string | undefined,
  versions: (SeenFile & { content: Content })[],
): Entries {
  if (versions.length === 0) return new Map();
  const index = IndexFile.of(git, head);
  index.addContents(versions);
  const changes = index.changesSince(head);
  return new Map(versions.map(({ name, dirty }) => [name, changes.has(name) ? changes.get(name) : dirty.head]));
}

/** The shared index at one moment. It throws as for a lock if a peer has used the index since, so callers try again. */
export class SharedIndex {
  /** How it differs from HEAD. */
  private readonly staged: Entries;
  private readonly index: IndexFile;
  private readonly stamp: string;
  private readonly pending: Entries = new Map();

  constructor(
    private readonly git: UserGit,
    private readonly seen: Survey,
  ) {
    this.index = IndexFile.shared(git);
    this.stamp = this.index.stamp();
    if (git.commitNamed('HEAD') !== seen.status.head) throw new StartOver();
    this.requireSame();
    this.staged = this.index.changesSince(seen.status.head);
  }

  /** Plans to stage the chosen edits. `changes` has the entries that they give where nothing else is staged. */
  add(files: SplitFile[], changes: Entries): this {
    for (const [name, entry] of changes) this.pending.set(name, entry);
    const hasOtherVersion = ({ name }: SplitFile): boolean =>
      changes.has(name) && this.staged.has(name) && !isSameEntry(this.staged.get(name), changes.get(name));
    const others = files.filter(hasOtherVersion);
    const splittable = others.filter(({ lines }) => editsOf(lines).length > 0);
    const merged = this.transplanted(loadVersions(this.git, splittable), (file) => ({ add: file.chosen }));
    // Where staged lines conflict with the edits, the edits win: else the next commit would undo them.
    this.put(merged.filter((file) => !isSame(file.content, withChosenEdits(file).content)));
    this.saveStagedVersions(others);
    return this;
  }

  /** Plans to unstage the chosen edits. */
  remove(files: LoadedFile[]): this {
    const staged = files.filter(({ name }) => this.staged.has(name));
    this.put(this.transplanted(staged, (file) => ({ remove: file.chosen })));
    this.saveStagedVersions(staged);
    return this;
  }

  /** Starts over if a peer has staged something in the surveyed files since. */
  requireAsSeen(): void {
    const isAsSeen = ({ name, dirty }: SeenFile): boolean =>
      this.staged.has(name) ? isSameEntry(this.staged.get(name), dirty.index) : !dirty.staged;
    if (!this.seen.files.every(isAsSeen)) throw new StartOver();
  }

  requireSame(): void {
    const lock = `${this.index.path}.lock`;
    if (statOf(lock) || this.index.stamp() !== this.stamp)
      throw new Refusal({ kind: 'locked', detail: `${lock} exists.` });
  }

  write(): void {
    this.requireSame();
    this.index.set(this.pending);
  }

  private put(versions: NewVersion[]): void {
    for (const [name, entry] of entriesFor(this.git, this.seen.status.head, versions)) this.pending.set(name, entry);
  }

  private transplanted(files: LoadedFile[], changesOf: (file: LoadedFile) => EditChanges): (LoadedFile & NewVersion)[] {
    const stagedIn = checkOut(this.git, new Map(files.map(({ name }) => [name, this.staged.get(name)])));
    return files.flatMap((file) => {
      const content = transplant(file, stagedIn(file.name), changesOf(file));
      return content ? { ...file, content } : [];
    });
  }

  private saveStagedVersions(files: SeenFile[]): void {
    const { worktree } = this.git;
    const request = { root: worktree.root, files: files.flatMap(indexVersionOf), cause: { kind: 'seen' as const } };
    const { unsaved } = saveSnapshot(worktree, this.seen.config, request);
    if (unsaved.length > 0) throw new Refusal({ kind: 'unsaved', unsaved });
  }
}

/** Entries that were set by hash lack file times. Until they have them, a gate takes a filtered file for changed. */
export function refreshIndex(git: UserGit): void {
  git.attempt(['update-index', '-q', '--unmerged', '--ignore-submodules', '--refresh']);
}
