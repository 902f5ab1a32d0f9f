// The last version seen of each changed file, with its owners. It keeps evidence that a later write would destroy,
// and it is why a decision never replays a session's whole history.
import { join } from 'node:path';
import { keyOf } from '../files/key.ts';
import { readRecord, writeRecord } from '../files/records.ts';
import { attempt } from '../files/write.ts';
import type { Departed, Mark, Weave } from '../model/weave.ts';
import type { Worktree } from '../model/worktree.ts';
import { listFolder } from '../platform/disk.ts';
import { cacheDir } from '../platform/places.ts';
import { expireFiles, journalDir } from './folder.ts';
import { pack, type StoredVersion, unpack } from './versions-format.ts';

export interface SeenVersion {
  path: string;
  seenAt: number;
  /** When it was last known to be clean, or 0. Nothing done before then counts. */
  cleanAt: number;
  /** The file's size, inode and times when seen. */
  signature: string;
  /** When it had last changed. */
  changedAt: number;
  /** The blob that the weave starts from; empty if HEAD has none, else `clean` or `ignored` as git found the file. */
  head: string;
  /** It is under a git filter, so its weave holds one stand-in for the whole file. */
  isFiltered?: true;
  /** With the lines that later edits replaced. */
  weave: Weave;
  /** Who last changed the file in any way. It stands for changes that have no lines, such as a mode. */
  touched: Mark;
  /** Recent edit calls that the weave already holds. */
  applied: string[];
  departed: Departed[];
}

/** A look at a whole worktree: every file but `paths` was clean at that time. */
export interface Look {
  at: number;
  paths: string[];
}

const versionsDir = (worktree: Worktree | undefined): string =>
  worktree ? `${journalDir(worktree)}/versions` : join(cacheDir(), 'outside');

/** Where a record about one file is kept. All kinds expire together. */
export const recordPath = (worktree: Worktree | undefined, path: string, extension = 'json'): string =>
  `${versionsDir(worktree)}/${keyOf(path)}.${extension}`;

const lookPath = (worktree: Worktree): string => join(journalDir(worktree), 'looks', `${keyOf(worktree.root)}.json`);

export function readVersion(worktree: Worktree | undefined, path: string): SeenVersion | undefined {
  const stored = readRecord<StoredVersion>(recordPath(worktree, path));
  return stored?.path === path ? unpack(stored) : undefined;
}

/** Tells which files have a version, from one listing of the folder. */
export function listVersions(worktree: Worktree): (path: string) => boolean {
  const names = new Set(listFolder(versionsDir(worktree)));
  return (path) => names.has(`${keyOf(path)}.json`);
}

export function writeVersion(worktree: Worktree | undefined, seen: SeenVersion): void {
  attempt(() => writeRecord(recordPath(worktree, seen.path), pack(seen)));
}

export function readLook(worktree: Worktree): Look | undefined {
  const look = readRecord<Look>(lookPath(worktree));
  return Array.isArray(look?.paths) ? look : undefined;
}

export function writeLook(worktree: Worktree, look: Look): void {
  attempt(() => writeRecord(lookPath(worktree), look));
}

/** Forgets old versions, except those of `dirtyPaths`. */
export function expireVersions(worktree: Worktree, dirtyPaths: () => string[]): void {
  expireFiles(versionsDir(worktree), () => dirtyPaths().map((path) => recordPath(worktree, path)));
  expireFiles(versionsDir(undefined));
}
