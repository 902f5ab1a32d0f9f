// Brings a checkout with uncommitted work from HEAD to another commit. Git updates the files that nobody has changed.
// The others get the commit's changes merged in, on disk and in the index.
import { readStatus } from '../../git/status.ts';
import { statOf } from '../../platform/disk.ts';
import { type Content, readContent } from '../../snapshots/content.ts';
import { diskVersionOf, versionsOf } from '../../snapshots/files-to-save.ts';
import { saveSnapshot } from '../../snapshots/save.ts';
import { StartOver, untilUnlocked } from '../contention.ts';
import { keepingTimes } from '../filtered-times.ts';
import { checkOut, type Entries, IndexFile } from '../git/index-file.ts';
import { moveRef, type RefMove } from '../git/move-ref.ts';
import type { UserGit } from '../git/user-git.ts';
import type { Job } from '../job.ts';
import { Refusal } from '../refusal.ts';
import { entriesFor, refreshIndex, SharedIndex } from '../shared-index.ts';
import { merge } from '../split/transplant.ts';
import { requireUnchanged, type SeenFile, type Survey } from '../survey.ts';
import { keepingOwners, writeFiles } from '../working-files.ts';

export interface Incoming {
  move: RefMove;
  /** The files that differ between the two commits, as the new one has them. */
  changes: Entries;
  /** What the user calls it. */
  name: string;
}

const foldersOf = (name: string): string[] => [...name.matchAll(/\//g)].map(({ index }) => name.slice(0, index));

/** Tells whether a file stands where the changes need a folder, or lies in a folder where they need a file. */
export function takesPlaceOf(changes: Entries): (name: string) => boolean {
  const folders = new Set([...changes].flatMap(([name, entry]) => (entry ? foldersOf(name) : [])));
  return (name) => !changes.has(name) && (folders.has(name) || foldersOf(name).some((folder) => changes.get(folder)));
}

export class Checkout {
  private readonly before: (name: string) => Content;
  private readonly after: (name: string) => Content;
  /** The new commit's entries for the files that have uncommitted work. */
  private readonly overlap: Entries;

  /** @param seen has only the files that the commit changes too, or that are in its way */
  constructor(
    private readonly job: Job,
    private readonly git: UserGit,
    private readonly seen: Survey,
    private readonly incoming: Incoming,
  ) {
    this.overlap = new Map(seen.files.map(({ name }) => [name, incoming.changes.get(name)]));
    this.before = checkOut(git, new Map(seen.files.map(({ name, dirty }) => [name, dirty.head])));
    this.after = checkOut(git, this.overlap);
  }

  async update(): Promise<void> {
    const { job, git, seen } = this;
    const { move } = this.incoming;
    this.mergedOnDisk();
    const staged = seen.files.filter(({ dirty }) => dirty.staged);
    const inIndex = checkOut(git, new Map(staged.map(({ name, dirty }) => [name, dirty.index])));
    const stagedEntries = entriesFor(
      git,
      move.from,
      this.merged(staged, ({ name }) => inIndex(name)),
    );
    // From a tree that has the new versions of the overlapping files already, git leaves those files alone.
    const start = IndexFile.of(git, move.from);
    start.set(this.overlap);
    const checkout = ['read-tree', '-m', '-u', start.writeTree(), move.to];
    if (job.dryRun) {
      const copy = IndexFile.copyOfShared(git).git;
      refreshIndex(copy);
      return void copy.run([...checkout, '--dry-run']);
    }

    saveSnapshot(job.worktree, seen.config, {
      root: job.worktree.root,
      files: seen.files.flatMap(versionsOf),
      cause: { kind: 'seen' },
    });
    const publish = (): Promise<void> => untilUnlocked(() => this.publish(checkout, stagedEntries));
    await keepingOwners(seen, seen.files, () => keepingTimes(git, seen.files, this.overlap, publish));
    refreshIndex(git);
  }

  private publish(checkout: string[], stagedEntries: Entries): Promise<void> {
    const { job, git, seen } = this;
    refreshIndex(git);
    const index = new SharedIndex(git, seen);
    index.requireAsSeen();
    return moveRef(git, this.incoming.move, async () => {
      requireUnchanged(seen.files);
      index.requireSame();
      this.run(checkout);
      // Read again, since a checkout takes time.
      writeFiles(job, this.mergedOnDisk());
      await untilUnlocked(() => IndexFile.shared(git).set(new Map([...this.overlap, ...stagedEntries])));
    });
  }

  /** Git checks every file before it writes any. */
  private run(checkout: string[]): void {
    try {
      this.git.run(checkout);
    } catch (error) {
      const { root } = this.job.worktree;
      const isNewlyChanged = (name: string): boolean => this.incoming.changes.has(name) && !this.overlap.has(name);
      const { files } = readStatus(this.job.worktree);
      throw files.some(({ path }) => isNewlyChanged(path.slice(root.length + 1))) ? new StartOver() : error;
    }
  }

  private mergedOnDisk(): (SeenFile & { content: Content })[] {
    return this.merged(this.seen.files, ({ path }) => readContent(path, statOf(path)));
  }

  private merged(files: SeenFile[], versionOf: (file: SeenFile) => Content): (SeenFile & { content: Content })[] {
    const results = files.map((file) => ({
      ...file,
      content: this.incoming.changes.has(file.name)
        ? merge(this.before(file.name), versionOf(file), this.after(file.name))
        : undefined,
    }));
    const conflicts = results.filter(({ content }) => !content).map(diskVersionOf);
    if (conflicts.length > 0) throw new Refusal({ kind: 'conflict', with: this.incoming.name, conflicts });
    return results.flatMap(({ content, ...file }) => (content ? { ...file, content } : []));
  }
}
