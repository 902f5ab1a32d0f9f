// A path's saved versions, set against the disk and against what has been committed.
import { attempt } from '../files/write.ts';
import type { SessionId } from '../model/session.ts';
import type { Repository } from '../model/worktree.ts';
import { statOf } from '../platform/disk.ts';
import { isWithin } from '../platform/paths.ts';
import { type Committed, readCommitted } from './committed.ts';
import { ABSENT, type Content, readContent } from './content.ts';
import {
  allFolders,
  contentOf,
  type Destruction,
  destructionOf,
  folderOf,
  lastSnapshot,
  type Snapshot,
  snapshotsIn,
} from './store.ts';
import { type Work, workOf } from './work.ts';

/** One content of a file, over all the snapshots in a row that had it. */
export interface SavedVersion {
  /** That of its last snapshot. */
  id: string;
  snapshots: Snapshot[];
  at: number;
  owners: SessionId[];
  content: Content;
  /** What HEAD had at the time. */
  base: Content;
  work: Work;
  destruction?: Destruction;
  /** Its owners' lines were seen to go. Otherwise `destruction` only names a command that was about to run. */
  isWitnessed: boolean;
}

export interface History {
  path: string;
  root?: string;
  /** Oldest first. */
  versions: SavedVersion[];
  /** Snapshots whose bytes cannot be read back. */
  damaged: Snapshot[];
  current: Content;
  commitsSince: (time: number) => Content[];
}

function destructionIn(folder: string, snapshots: Snapshot[]): Destruction | undefined {
  const marked = snapshots.map(({ id }) => destructionOf(folder, id)).findLast(Boolean);
  const { cause, at } = snapshots.at(-1) as Snapshot;
  const announced = cause.kind === 'before-command' ? { at, by: cause.by, command: cause.command } : undefined;
  return marked
    ? { ...marked, by: marked.by ?? announced?.by, command: marked.command ?? announced?.command }
    : announced;
}

function historyOf(folder: string, all: Snapshot[], committed: Committed): History {
  const { path, root } = all.at(-1) as Snapshot;
  const runs: { content: Content; snapshots: Snapshot[] }[] = [];
  const damaged: Snapshot[] = [];
  for (const snapshot of all) {
    const content = contentOf(folder, snapshot);
    const run = runs.at(-1);
    const last = run?.snapshots.at(-1);
    if (!content) damaged.push(snapshot);
    else if (run && last?.checksum === snapshot.checksum && last.mode === snapshot.mode && last.kind === snapshot.kind)
      run.snapshots.push(snapshot);
    else runs.push({ content, snapshots: [snapshot] });
  }
  const versions = runs.map(({ content, snapshots }): SavedVersion => {
    const last = snapshots.at(-1) as Snapshot;
    const base = last.clean ? content : committed.baseOf(last);
    const owners = snapshots.findLast((snapshot) => snapshot.owners.length > 0)?.owners ?? [];
    const isWitnessed = snapshots.some(({ id }) => destructionOf(folder, id));
    const facts = { id: last.id, at: (snapshots[0] as Snapshot).at, owners, snapshots, isWitnessed };
    return { ...facts, content, base, work: workOf(content, base), destruction: destructionIn(folder, snapshots) };
  });
  let current = ABSENT;
  attempt(() => (current = readContent(path, statOf(path))));
  return { path, root, versions, damaged, current, commitsSince: (time) => committed.since(root, path, time) };
}

/** The histories of the saved files at or below any of these paths, or of all, one at a time and sorted by path. */
export function* historiesOf(repository: Repository, paths?: string[]): Generator<History> {
  const isWanted = (path: string | undefined): boolean =>
    path !== undefined && (paths?.some((wanted) => isWithin(wanted, path)) ?? true);
  const areFiles = paths?.every((path) => statOf(path)?.isFile());
  const folders = paths && areFiles ? new Set(paths.map((path) => folderOf(repository, path))) : allFolders(repository);
  const files = [...folders].flatMap((folder) => {
    const snapshots = isWanted(lastSnapshot(folder)?.path ?? snapshotsIn(folder)[0]?.path) ? snapshotsIn(folder) : [];
    return snapshots[0] ? { folder, snapshots, path: snapshots[0].path } : [];
  });
  files.sort((a, b) => (a.path < b.path ? -1 : 1));
  const committed = readCommitted(
    repository,
    files.flatMap(({ snapshots }) => snapshots),
  );
  for (const { folder, snapshots } of files) yield historyOf(folder, snapshots, committed);
}

export const versionWithId = ({ versions }: History, id: string): SavedVersion | undefined =>
  versions.find(({ snapshots }) => snapshots.some((snapshot) => snapshot.id === id));
