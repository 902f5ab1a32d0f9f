// One folder per path, holding `<id>.json` (a sighting), `<id>.data` (its bytes) and `<id>.lost` (what destroyed it).
// No file is changed once written and no sighting depends on another, so writers need no lock and damage stays local.
import { linkSync } from 'node:fs';
import { join } from 'node:path';
import { keyOf } from '../files/key.ts';
import { readRecord, writeRecord } from '../files/records.ts';
import { attempt, replaceFile } from '../files/write.ts';
import type { SessionId } from '../model/session.ts';
import type { Repository } from '../model/worktree.ts';
import { listFolder, readBytes } from '../platform/disk.ts';
import { ABSENT, checksumOf, type Content } from './content.ts';

export interface Cause {
  kind: 'seen' | 'before-hooks' | 'before-command' | 'before-restore';
  command?: string;
  by?: SessionId;
}

/** A file as one snapshot saw it. */
export interface Sighting extends Omit<Content, 'bytes'> {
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
  /** It had no uncommitted changes any more. */
  clean?: boolean;
}

export interface Destruction {
  at: number;
  by?: SessionId;
  command?: string;
}

export const storeOf = ({ stateDir }: Repository): string => join(stateDir, 'snapshots');

export const folderOf = (repository: Repository, path: string): string => join(storeOf(repository), keyOf(path));

export const allFolders = (repository: Repository): string[] =>
  listFolder(storeOf(repository))
    .filter((name) => /^[0-9a-f]{16}$/.test(name))
    .map((name) => join(storeOf(repository), name));

export const dataFile = (folder: string, id: string): string => join(folder, `${id}.data`);
const lostFile = (folder: string, id: string): string => join(folder, `${id}.lost`);

let lastTime = 0;

/** Ids sort by time. */
export function newId(): string {
  lastTime = Math.max(Date.now(), lastTime + 1);
  return lastTime.toString(36) + Math.random().toString(36).slice(2, 4).padEnd(2, '0');
}

const idsIn = (folder: string): string[] =>
  listFolder(folder)
    .flatMap((name) => /^(\w+)\.json$/.exec(name)?.[1] ?? [])
    .sort();

function readSighting(folder: string, id: string): Sighting | undefined {
  const found = readRecord<Sighting>(join(folder, `${id}.json`));
  const isWhole = found?.id === id && typeof found.path === 'string' && Array.isArray(found.owners) && found.cause;
  return isWhole ? found : undefined;
}

/** Oldest first. */
export const sightingsIn = (folder: string): Sighting[] =>
  idsIn(folder).flatMap((id) => readSighting(folder, id) ?? []);

export function lastSighting(folder: string): Sighting | undefined {
  const id = idsIn(folder).at(-1);
  return id === undefined ? undefined : readSighting(folder, id);
}

/** Undefined if the bytes are missing or damaged. */
export function contentOf(folder: string, { id, kind, mode, checksum }: Sighting): Content | undefined {
  if (kind === 'absent') return ABSENT;
  const bytes = readBytes(dataFile(folder, id));
  return bytes && checksumOf(bytes) === checksum ? { kind, mode, bytes } : undefined;
}

/** @param sameAs an earlier sighting with these very bytes, whose room on disk is then shared */
export function addSighting(folder: string, sighting: Sighting, bytes: Buffer, sameAs?: Sighting): void {
  const data = dataFile(folder, sighting.id);
  if (sighting.kind !== 'absent' && !(sameAs && attempt(() => linkSync(dataFile(folder, sameAs.id), data))))
    replaceFile(data, bytes);
  writeRecord(join(folder, `${sighting.id}.json`), sighting);
}

export const destructionOf = (folder: string, id: string): Destruction | undefined =>
  readRecord<Destruction>(lostFile(folder, id));

/** Notes what destroyed the last version that held these owners' lines. Returns its id, if one was saved. */
export function markLost(
  repository: Repository,
  { path, owners, at, by, command }: Destruction & { path: string; owners: SessionId[] },
): string | undefined {
  const folder = folderOf(repository, path);
  const before = sightingsIn(folder).filter((sighting) => sighting.at <= at && !sighting.clean);
  const holding = before.findLast((sighting) => sighting.owners.some((owner) => owners.includes(owner)));
  const lost = holding ?? before.findLast((sighting) => sighting.owners.length === 0);
  if (lost) attempt(() => writeRecord(lostFile(folder, lost.id), { at, by, command }));
  return lost?.id;
}
