// A path's saved versions, beside what the disk, the index and the commits hold now. It states facts and judges nothing.
import { attempt } from '../files/write.ts';
import { addTo } from '../model/lists.ts';
import type { SessionId } from '../model/session.ts';
import type { Repository } from '../model/worktree.ts';
import { statOf } from '../platform/disk.ts';
import { isWithin } from '../platform/paths.ts';
import { inBatches } from './batches.ts';
import { type Committed, readCommitted } from './committed.ts';
import { ABSENT, type Content, readContent } from './content.ts';
import { followRename } from './rename.ts';
import {
  allFolders,
  contentOf,
  type Destruction,
  destructionOf,
  folderOf,
  type Snapshot,
  snapshotsIn,
} from './store.ts';
import { type Work, workOf } from './uncommitted-work.ts';

/** One content of a file, over all the snapshots in a row that had it. */
export interface SavedVersion {
  /** That of its last snapshot. */
  id: string;
  snapshots: Snapshot[];
  /** When it was first and last saved. */
  at: number;
  lastAt: number;
  owners: SessionId[];
  content: Content;
  /** What HEAD had at the time. */
  base: Content;
  work: Work;
  /** The blob's hash, if it was saved from the index. */
  staged?: string;
  destruction?: Destruction;
  /** Its owners' lines were seen to go. Otherwise `destruction` only names a command that was about to run. */
  isWitnessed: boolean;
}

export interface History {
  path: string;
  root?: string;
  /** The versions that were on disk, oldest first. */
  versions: SavedVersion[];
  /** The versions that were only in the index, oldest first. */
  staged: SavedVersion[];
  /** Snapshots whose bytes cannot be read back. */
  damaged: Snapshot[];
  current: Content;
  /** The hash that the index has now. It is looked up only for a file with staged versions. */
  inIndex?: string;
  commitsSince: (time: number) => Content[];
}

function versionOf(folder: string, snapshots: Snapshot[], content: Content, committed: Committed): SavedVersion {
  const [first, last] = [snapshots[0], snapshots.at(-1)] as [Snapshot, Snapshot];
  const { id, at: lastAt, cause, staged } = last;
  const base = last.clean ? content : committed.baseOf(last);
  const owners = snapshots.findLast((snapshot) => snapshot.owners.length > 0)?.owners ?? [];
  const witnessed = snapshots.map((snapshot) => destructionOf(folder, snapshot.id)).findLast(Boolean);
  const announced = cause.kind === 'before-command' ? { at: lastAt, by: cause.by, command: cause.command } : undefined;
  const destruction = witnessed
    ? { ...witnessed, by: witnessed.by ?? announced?.by, command: witnessed.command ?? announced?.command }
    : announced;
  const saved = { id, snapshots, at: first.at, lastAt, owners, content, staged };
  return { ...saved, base, work: workOf(content, base), destruction, isWitnessed: witnessed !== undefined };
}

function readVersions(folder: string, all: Snapshot[], committed: Committed): Pick<History, 'versions' | 'damaged'> {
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
  return { versions: runs.map(({ content, snapshots }) => versionOf(folder, snapshots, content, committed)), damaged };
}

function historyOf(repository: Repository, all: Snapshot[], committed: Committed): History {
  const { path, root } = all.at(-1) as Snapshot;
  const read = (isStaged: boolean): ReturnType<typeof readVersions> => {
    const own = all.filter(({ staged }) => (staged !== undefined) === isStaged);
    return readVersions(folderOf(repository, path, isStaged), own, committed);
  };
  const [onDisk, inIndex] = [read(false), read(true)];
  let current = ABSENT;
  attempt(() => (current = readContent(path, statOf(path))));
  return {
    path,
    root,
    versions: onDisk.versions,
    staged: inIndex.versions,
    damaged: [...onDisk.damaged, ...inIndex.damaged],
    current,
    inIndex: committed.inIndex(root, path),
    commitsSince: (time) => committed.since(root, path, time),
  };
}

/** The snapshots of the files at or below any of these paths, or of all files, by path. */
export function snapshotsOf(repository: Repository, paths?: string[]): Map<string, Snapshot[]> {
  attempt(() => followRename(repository));
  const areFiles = paths?.every((path) => statOf(path)?.isFile());
  const folders =
    paths && areFiles
      ? paths.flatMap((path) => [folderOf(repository, path), folderOf(repository, path, true)])
      : allFolders(repository);
  const byPath = new Map<string, Snapshot[]>();
  for (const folder of new Set(folders))
    for (const snapshot of snapshotsIn(folder))
      if (paths?.some((wanted) => isWithin(wanted, snapshot.path)) ?? true) addTo(byPath, snapshot.path, snapshot);
  return byPath;
}

/** One file at a time, since each holds all of its versions in memory. Sorted by path. */
export function* historiesFrom(repository: Repository, byPath: Map<string, Snapshot[]>): Generator<History> {
  for (const paths of inBatches([...byPath.keys()].sort())) {
    const files = paths.map((path) => byPath.get(path) ?? []);
    const committed = readCommitted(repository, files.flat());
    for (const snapshots of files) yield historyOf(repository, snapshots, committed);
  }
}

export const historiesOf = (repository: Repository, paths?: string[]): Generator<History> =>
  historiesFrom(repository, snapshotsOf(repository, paths));

export const versionWithId = ({ versions, staged }: History, id: string): SavedVersion | undefined =>
  [...versions, ...staged].find(({ snapshots }) => snapshots.some((snapshot) => snapshot.id === id));

/** The version that was seen on disk next. */
export const successorOf = ({ versions }: History, version: SavedVersion): SavedVersion | undefined =>
  version.staged ? undefined : versions[versions.indexOf(version) + 1];

export const isBeforeRestore = ({ snapshots }: SavedVersion): boolean =>
  snapshots.some(({ cause }) => cause.kind === 'before-restore');
