// Keeps the store within its age and size limits.
import { rmdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Config } from '../config/config.ts';
import { DAY } from '../files/expiry.ts';
import { appendRecords, readRecords } from '../files/records.ts';
import { attempt, removeFile } from '../files/write.ts';
import type { Repository } from '../model/worktree.ts';
import { timeLeft } from '../platform/deadline.ts';
import { listFolder, statOf } from '../platform/disk.ts';
import { forgetComplete } from './complete.ts';
import { ABSENT, MEGABYTE } from './content.ts';
import { followRename } from './rename.ts';
import {
  addSnapshot,
  allFolders,
  destructionOf,
  newId,
  partOf,
  PARTS,
  type Snapshot,
  snapshotsIn,
  storeOf,
} from './store.ts';

/** What a snapshot takes on disk beyond its bytes. */
const OVERHEAD = 4096;
const MAX_SUPERSEDED_PER_FILE = 100;
const MAX_SAVES_BETWEEN_PRUNES = 500;
/** A gate keeps this much of its time for its own work. */
const RESERVE = 3000;

/** What goes first when room is short. */
const ORDER = ['superseded', 'newest', 'last-of-its-work'] as const;

interface Entry {
  folder: string;
  id: string;
  /** The last time that the file is taken to have looked like this. Its age counts from here. */
  until: number;
  worth: (typeof ORDER)[number];
}

/** A cautious guess from the records alone. It only decides what is kept longest, and never what counts as a loss. */
function mayHoldMoreThan(folder: string, { id, kind, cause, owners, clean }: Snapshot, next: Snapshot): boolean {
  if (destructionOf(folder, id)) return true;
  if (clean || kind === 'absent') return false;
  if (cause.kind === 'before-command' || cause.kind === 'before-restore') return true;
  return next.clean === true || next.size === 0 || owners.some((owner) => !next.owners.includes(owner));
}

/** A file that went unseen, with its worktree for instance, must not count as lost since the day it was saved. */
function withRemoval(folder: string, snapshots: Snapshot[]): Snapshot[] {
  const last = snapshots.at(-1);
  if (!last || last.kind === 'absent' || last.staged || statOf(last.path)) return snapshots;
  const nothing = { kind: 'absent', mode: 0, size: 0, checksum: '', stamp: '' } as const;
  const removal: Snapshot = {
    ...last,
    ...nothing,
    id: newId(last.id),
    at: Date.now(),
    owners: [],
    cause: { kind: 'seen' },
  };
  return attempt(() => addSnapshot(folder, removal, ABSENT.bytes)) ? [...snapshots, removal] : snapshots;
}

function entriesIn(folder: string): Entry[] {
  return withRemoval(folder, snapshotsIn(folder)).map((snapshot, index, all) => {
    const next = all[index + 1];
    const until = next?.at ?? Math.max(snapshot.at, statOf(snapshot.path)?.ctimeMs ?? 0);
    const isLast = next ? mayHoldMoreThan(folder, snapshot, next) : destructionOf(folder, snapshot.id);
    return { folder, id: snapshot.id, until, worth: isLast ? 'last-of-its-work' : next ? 'superseded' : 'newest' };
  });
}

/** Removes what crashes and damage have left, once no writer can still be at work on it. */
function removeStrays(folder: string, entries: Entry[]): void {
  const ids = new Set(entries.map(({ id }) => id));
  for (const name of listFolder(folder)) {
    const file = join(folder, name);
    const isKept = ids.has(name.replace(/\.\w+$/, ''));
    if (!isKept && Date.now() - (statOf(file)?.ctimeMs ?? 0) > DAY / 24) removeFile(file);
  }
  if (ids.size === 0) attempt(() => rmdirSync(folder));
}

/** @param shareOf how much of a file's size counts, given the number of snapshots that link to it */
function roomOf({ folder, id }: Entry, shareOf: (links: number) => number): number {
  const stats = [statOf(partOf(folder, id, 'data')), statOf(partOf(folder, id, 'delta'))];
  return stats.reduce((sum, stat) => sum + (stat ? stat.size * shareOf(stat.nlink) : 0), OVERHEAD);
}

function remove(repository: Repository, { folder, id, worth }: Entry): void {
  if (worth === 'newest') forgetComplete(repository);
  for (const part of PARTS.toReversed()) removeFile(partOf(folder, id, part));
}

const growthFile = (repository: Repository): string => join(storeOf(repository), 'growth.jsonl');

export function pruneSnapshots(repository: Repository, { snapshots }: Config): void {
  removeFile(growthFile(repository));
  attempt(() => followRename(repository));
  const kept: Entry[] = [];
  for (const folder of allFolders(repository)) {
    if (timeLeft() < RESERVE) break;
    const entries = entriesIn(folder);
    removeStrays(folder, entries);
    const surplus = new Set(entries.filter(({ worth }) => worth === 'superseded').slice(0, -MAX_SUPERSEDED_PER_FILE));
    for (const entry of entries) {
      if (surplus.has(entry) || Date.now() - entry.until > snapshots.days * DAY) remove(repository, entry);
      else kept.push(entry);
    }
  }
  let excess =
    kept.reduce((sum, entry) => sum + roomOf(entry, (links) => 1 / links), 0) - snapshots.maxTotalMegabytes * MEGABYTE;
  for (const entry of kept.sort((a, b) => ORDER.indexOf(a.worth) - ORDER.indexOf(b.worth) || a.until - b.until)) {
    if (excess <= 0) break;
    excess -= roomOf(entry, (links) => (links === 1 ? 1 : 0));
    remove(repository, entry);
  }
}

/** Counts a save, and prunes after a day or a tenth of the size cap, so that the limits hold without a watcher. */
export function noteGrowth(repository: Repository, config: Config, added: { files: number; bytes: number }): void {
  appendRecords(growthFile(repository), { at: Date.now(), cost: added.bytes + added.files * OVERHEAD });
  const saves = readRecords<{ at: number; cost: number }>(growthFile(repository));
  const isDue =
    saves.length > MAX_SAVES_BETWEEN_PRUNES ||
    saves.some(({ at }) => Date.now() - at > DAY) ||
    saves.reduce((sum, { cost }) => sum + cost, 0) > (config.snapshots.maxTotalMegabytes * MEGABYTE) / 10;
  if (isDue) pruneSnapshots(repository, config);
}
