import type { Stats } from 'node:fs';
import { join } from 'node:path';
import type { Config } from '../config/config.ts';
import { attempt, createOnce } from '../files/write.ts';
import { worktreeAt } from '../git/locate.ts';
import { tryGit } from '../git/run.ts';
import { knownStatus } from '../git/status-cache.ts';
import type { SessionId } from '../model/session.ts';
import type { Repository } from '../model/worktree.ts';
import { checkDeadline } from '../platform/deadline.ts';
import { readBytes, statOf } from '../platform/disk.ts';
import { isWithin } from '../platform/paths.ts';
import { checksumOf, type Content, MEGABYTE, readContent, stampOf } from './content.ts';
import { noteGrowth, TOO_LARGE } from './prune.ts';
import { addSighting, type Cause, dataFile, folderOf, lastSighting, newId, type Sighting } from './store.ts';

export interface FileToSave {
  /** Absolute. It may lie outside the repository, and need not exist. */
  path: string;
  owners: SessionId[];
  /** It has just stopped having uncommitted changes. */
  clean?: boolean;
}

export interface SnapshotRequest {
  /** The worktree that the files belong to. */
  root?: string;
  files: FileToSave[];
  cause: Cause;
}

export interface Saved {
  /** Absent if nothing new was written. A snapshot before a command or a restore names every file that it saved. */
  id?: string;
  /** Files over the size cap, the first time that each is met. */
  tooLarge: string[];
  /** Files that could not be read or stored. */
  failed: string[];
}

/** A second write within one tick of the file system's clock leaves the stamp as it was. */
function trustedStamp(stat: Stats | undefined, readAt: number): string | undefined {
  const tick = stat && stat.ctimeMs % 1000 === 0 ? 2000 : 20;
  return !stat || readAt - stat.ctimeMs > tick ? stampOf(stat) : undefined;
}

const isUntouched = (folder: string, last: Sighting, stat: Stats | undefined): boolean =>
  last.stamp === stampOf(stat) && (last.kind === 'absent' || statOf(dataFile(folder, last.id))?.size === last.size);

const holds = (folder: string, last: Sighting, { kind, mode, bytes }: Content): boolean =>
  last.kind === kind &&
  last.mode === mode &&
  (kind === 'absent' || readBytes(dataFile(folder, last.id))?.equals(bytes) === true);

function headAt(root: string | undefined): { head?: string } {
  const worktree = root === undefined ? undefined : worktreeAt(root);
  if (!worktree) return {};
  return { head: knownStatus(worktree)?.head ?? tryGit(worktree, ['rev-parse', '-q', '--verify', 'HEAD'])?.trim() };
}

/** Saves the files as they are now. A file that cannot be saved does not stop the others. */
export function saveSnapshot(place: Repository, config: Config, { root, files, cause }: SnapshotRequest): Saved {
  const id = newId();
  const saved: Saved = { tooLarge: [], failed: [] };
  const namesAll = cause.kind === 'before-command' || cause.kind === 'before-restore';
  let checkout: { head?: string } | undefined;
  const growth = { files: 0, bytes: 0 };

  function save({ path, owners, clean }: FileToSave): void {
    const folder = folderOf(place, path);
    const at = Date.now();
    const stat = statOf(path);
    if (stat?.isFile() && stat.size > config.snapshots.maxFileMegabytes * MEGABYTE) {
      if (!clean && createOnce(join(folder, TOO_LARGE), path)) saved.tooLarge.push(path);
      return;
    }
    const last = lastSighting(folder);
    if (clean && !last) return;
    // A log can name the writer after the file was first seen.
    const isNews = namesAll || owners.some((owner) => !last?.owners.includes(owner));
    if (last && !isNews && isUntouched(folder, last, stat)) return;
    const content = readContent(path, stat);
    const sameAs = last && holds(folder, last, content) ? last : undefined;
    if (sameAs && !isNews) return;

    const { kind, mode, bytes } = content;
    const origin = root !== undefined && isWithin(root, path) ? { root, ...(checkout ??= headAt(root)) } : {};
    const facts = { kind, mode, size: bytes.length, checksum: checksumOf(bytes), stamp: trustedStamp(stat, at) };
    addSighting(folder, { id, at, path, ...origin, ...facts, owners, cause, clean }, bytes, sameAs);
    saved.id = id;
    growth.files += 1;
    growth.bytes += sameAs ? 0 : bytes.length;
  }

  for (const file of files) {
    checkDeadline();
    if (!attempt(() => save(file))) saved.failed.push(file.path);
  }
  if (saved.id) attempt(() => noteGrowth(place, config, growth));
  return saved;
}
