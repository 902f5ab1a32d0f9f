// The store has one folder for each path. A snapshot is `<id>.json`, with its bytes in `<id>.data`, any changes to those
// in `<id>.delta`, and what destroyed it in `<id>.lost`. Snapshots share bytes through hard links, and no file changes
// once it is written. So writers need no lock, and any snapshot can be removed without harm to the others.
import { linkSync } from 'node:fs';
import { join } from 'node:path';
import { keyOf } from '../files/key.ts';
import { readRecord, writeRecord } from '../files/records.ts';
import { attempt, replaceFile } from '../files/write.ts';
import type { SessionId } from '../model/session.ts';
import type { Repository } from '../model/worktree.ts';
import { listFolder, readBytes, readText, statOf } from '../platform/disk.ts';
import { ABSENT, checksumOf, type Content } from './content.ts';
import { applyDelta, deltaBetween } from './delta.ts';

export interface Cause {
  kind: 'seen' | 'before-hooks' | 'before-command' | 'before-restore';
  command?: string;
  by?: SessionId;
}

/** One file at one moment. Files that are saved together share an id. */
export interface Snapshot extends Omit<Content, 'bytes'> {
  id: string;
  at: number;
  path: string;
  /** Its worktree, and the commit that was checked out there. */
  root?: string;
  head?: string;
  size: number;
  checksum: string;
  /** Absent if the file was so fresh that another write could have left the same stamp. */
  stamp?: string;
  owners: SessionId[];
  cause: Cause;
  /** The file had no uncommitted changes any more. */
  clean?: boolean;
  /** The blob's hash, if this is the version in the index and not the one on disk. */
  staged?: string;
  /** Its `.data` file is an earlier version, to which its `.delta` file must be applied. */
  hasDelta?: boolean;
}

export interface Destruction {
  at: number;
  by?: SessionId;
  command?: string;
  /** Whose lines went, where that was seen. The version may hold other sessions' lines too. */
  losers?: SessionId[];
}

/** The record comes last, since a snapshot exists once that does. */
export const PARTS = ['data', 'delta', 'lost', 'json'] as const;

/** Below this size, a delta would take as many disk blocks as the file. */
const SMALLEST_WITH_DELTA = 8192;

const MOST_TRIED = 3;

export const storeOf = ({ stateDir }: Repository): string => join(stateDir, 'snapshots');

/** The versions in the index follow each other independently of those on disk, so they have a folder of their own. */
export const folderOf = (repository: Repository, path: string, isStaged = false): string =>
  join(storeOf(repository), keyOf(isStaged ? `${path}\0index` : path));

export const allFolders = (repository: Repository): string[] =>
  listFolder(storeOf(repository))
    .filter((name) => /^[0-9a-f]{16}$/.test(name))
    .map((name) => join(storeOf(repository), name));

export const partOf = (folder: string, id: string, part: (typeof PARTS)[number]): string =>
  join(folder, `${id}.${part}`);

const timeOfId = (id: string): number => parseInt(id.slice(0, -2), 36);

/** Ids sort by time. @param after an id that the new one must follow, even within the same millisecond */
export function newId(after?: string): string {
  const time = Math.max(Date.now(), after ? timeOfId(after) + 1 : 0);
  return time.toString(36) + Math.random().toString(36).slice(2, 4).padEnd(2, '0');
}

const idsIn = (folder: string): string[] =>
  listFolder(folder)
    .flatMap((name) => /^(\w+)\.json$/.exec(name)?.[1] ?? [])
    .sort();

function readSnapshot(folder: string, id: string): Snapshot | undefined {
  const found = readRecord<Snapshot>(partOf(folder, id, 'json'));
  const isWhole = found?.id === id && typeof found.path === 'string' && Array.isArray(found.owners) && found.cause;
  return isWhole ? found : undefined;
}

/** Oldest first. */
export const snapshotsIn = (folder: string): Snapshot[] =>
  idsIn(folder).flatMap((id) => readSnapshot(folder, id) ?? []);

export function lastSnapshot(folder: string): Snapshot | undefined {
  const id = idsIn(folder).at(-1);
  return id === undefined ? undefined : readSnapshot(folder, id);
}

/** Undefined if the bytes are missing or damaged. */
export function contentOf(folder: string, { id, kind, mode, checksum, hasDelta }: Snapshot): Content | undefined {
  if (kind === 'absent') return ABSENT;
  const data = readBytes(partOf(folder, id, 'data'));
  const bytes = data && hasDelta ? applyDelta(data, readText(partOf(folder, id, 'delta'))) : data;
  return bytes && checksumOf(bytes) === checksum ? { kind, mode, bytes } : undefined;
}

/** A quick test that does not read the bytes. */
export function seemsIntact(folder: string, { id, kind, size, hasDelta }: Snapshot): boolean {
  const data = statOf(partOf(folder, id, 'data'));
  return kind === 'absent' || (hasDelta ? Boolean(data && statOf(partOf(folder, id, 'delta'))) : data?.size === size);
}

/** Stores the bytes, in the room of the previous snapshot where that pays. Returns how much it wrote. */
function storeBytes(folder: string, id: string, bytes: Buffer, previous?: Snapshot): { size: number; hasDelta?: true } {
  const [data, earlier] = [partOf(folder, id, 'data'), previous && partOf(folder, previous.id, 'data')];
  const base = earlier === undefined ? undefined : readBytes(earlier);
  if (earlier && base) {
    const share = (): boolean => attempt(() => linkSync(earlier, data));
    if (base.equals(bytes) && share()) return { size: 0 };
    const delta = bytes.length < SMALLEST_WITH_DELTA ? undefined : Buffer.from(deltaBetween(base, bytes));
    // Each delta repeats the edits since the base. Once together they rival the file, a new base is cheaper.
    if (delta && delta.length * (1 + (statOf(earlier)?.nlink ?? 1)) < bytes.length && share()) {
      replaceFile(partOf(folder, id, 'delta'), delta);
      return { size: delta.length, hasDelta: true };
    }
  }
  replaceFile(data, bytes);
  return { size: bytes.length };
}

/** Returns the number of bytes by which the store grew, not counting the record. */
export function addSnapshot(folder: string, snapshot: Snapshot, bytes: Buffer, previous?: Snapshot): number {
  const stored = snapshot.kind === 'absent' ? undefined : storeBytes(folder, snapshot.id, bytes, previous);
  writeRecord(partOf(folder, snapshot.id, 'json'), { ...snapshot, hasDelta: stored?.hasDelta });
  return stored?.size ?? 0;
}

export const destructionOf = (folder: string, id: string): Destruction | undefined =>
  readRecord<Destruction>(partOf(folder, id, 'lost'));

/** The snapshots from before `at` that may hold these owners' lines: theirs, newest first, then those of unknown owners. */
export function snapshotsHolding(
  repository: Repository,
  { path, owners, at }: { path: string; owners: SessionId[]; at: number },
): Snapshot[] {
  const before = snapshotsIn(folderOf(repository, path)).filter((one) => one.at <= at && !one.clean);
  const owned = before.filter((one) => one.owners.some((owner) => owners.includes(owner)));
  const unowned = before.filter((one) => one.owners.length === 0);
  return [...owned.reverse().slice(0, MOST_TRIED), ...unowned.reverse().slice(0, MOST_TRIED)];
}

export function markDestroyed(repository: Repository, { path, id }: Snapshot, destruction: Destruction): void {
  const { at, by, command, losers } = destruction;
  attempt(() => writeRecord(partOf(folderOf(repository, path), id, 'lost'), { at, by, command, losers }));
}
