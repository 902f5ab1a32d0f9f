// Keeps the store within its age and size limits.
import { rmdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Config } from '../config/config.ts';
import { DAY } from '../files/expiry.ts';
import { appendRecords, readRecords } from '../files/records.ts';
import { attempt, removeFile } from '../files/write.ts';
import type { Repository } from '../model/worktree.ts';
import { timeLeft } from '../platform/deadline.ts';
import { listFolder, readText, statOf } from '../platform/disk.ts';
import { ABSENT, MEGABYTE } from './content.ts';
import { addSighting, allFolders, destructionOf, newId, type Sighting, sightingsIn, storeOf } from './store.ts';

/** In a path's folder once that file has been reported as over the size cap. */
export const TOO_LARGE = 'too-large';

/** What a sighting takes on disk beyond its bytes. */
const OVERHEAD = 4096;
const MAX_SUPERSEDED_PER_FILE = 100;
const MAX_SAVES_BETWEEN_PRUNES = 500;
/** A gate keeps this much of its time for its own work. */
const RESERVE = 3000;

/** What goes first when room is short. */
const ORDER = ['superseded', 'newest', 'lost'] as const;

interface Entry {
  folder: string;
  id: string;
  /** The last time that the file is taken to have looked like this. Its age counts from here. */
  until: number;
  cost: number;
  worth: (typeof ORDER)[number];
}

function mayBeLost(folder: string, { id, kind, cause, owners, clean }: Sighting, next: Sighting): boolean {
  if (destructionOf(folder, id)) return true;
  if (clean || kind === 'absent') return false;
  if (cause.kind === 'before-command' || cause.kind === 'before-restore') return true;
  return next.clean === true || next.size === 0 || owners.some((owner) => !next.owners.includes(owner));
}

/** A file that went unseen, with its worktree for instance, must not count as lost since the day it was saved. */
function withRemoval(folder: string, sightings: Sighting[]): Sighting[] {
  const last = sightings.at(-1);
  if (!last || last.kind === 'absent' || statOf(last.path)) return sightings;
  const nothing = { kind: 'absent', mode: 0, size: 0, checksum: '', stamp: '' } as const;
  const removal: Sighting = { ...last, ...nothing, id: newId(), at: Date.now(), owners: [], cause: { kind: 'seen' } };
  return attempt(() => addSighting(folder, removal, ABSENT.bytes)) ? [...sightings, removal] : sightings;
}

function entriesIn(folder: string): Entry[] {
  return withRemoval(folder, sightingsIn(folder)).map((sighting, index, all) => {
    const next = all[index + 1];
    const until = next?.at ?? Math.max(sighting.at, statOf(sighting.path)?.ctimeMs ?? 0);
    const cost = OVERHEAD + (next?.checksum === sighting.checksum ? 0 : sighting.size);
    const isLost = next ? mayBeLost(folder, sighting, next) : destructionOf(folder, sighting.id);
    return { folder, id: sighting.id, until, cost, worth: isLost ? 'lost' : next ? 'superseded' : 'newest' };
  });
}

/** Removes what crashes and damage have left, once no writer can still be at work on it. */
function removeStrays(folder: string, entries: Entry[]): void {
  const ids = new Set(entries.map(({ id }) => id));
  for (const name of listFolder(folder)) {
    const file = join(folder, name);
    const isKept = name === TOO_LARGE ? statOf(readText(file) ?? '') : ids.has(name.replace(/\.(json|data|lost)$/, ''));
    if (!isKept && Date.now() - (statOf(file)?.ctimeMs ?? 0) > DAY / 24) removeFile(file);
  }
  if (ids.size === 0) attempt(() => rmdirSync(folder));
}

function remove({ folder, id }: Entry): void {
  for (const extension of ['json', 'data', 'lost']) removeFile(join(folder, `${id}.${extension}`));
}

const growthFile = (repository: Repository): string => join(storeOf(repository), 'growth.jsonl');

export function pruneSnapshots(repository: Repository, { snapshots }: Config): void {
  removeFile(growthFile(repository));
  const kept: Entry[] = [];
  for (const folder of allFolders(repository)) {
    if (timeLeft() < RESERVE) break;
    const entries = entriesIn(folder);
    removeStrays(folder, entries);
    const surplus = new Set(entries.filter(({ worth }) => worth === 'superseded').slice(0, -MAX_SUPERSEDED_PER_FILE));
    for (const entry of entries) {
      if (surplus.has(entry) || Date.now() - entry.until > snapshots.days * DAY) remove(entry);
      else kept.push(entry);
    }
  }
  let excess = kept.reduce((sum, { cost }) => sum + cost, 0) - snapshots.maxTotalMegabytes * MEGABYTE;
  for (const entry of kept.sort((a, b) => ORDER.indexOf(a.worth) - ORDER.indexOf(b.worth) || a.until - b.until)) {
    if (excess <= 0) break;
    remove(entry);
    excess -= entry.cost;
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
