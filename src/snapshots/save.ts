import type { Stats } from 'node:fs';
import type { Config } from '../config/config.ts';
import { attempt } from '../files/write.ts';
import { worktreeAt } from '../git/locate.ts';
import { tryGit } from '../git/run.ts';
import { knownStatus } from '../git/status-cache.ts';
import type { Entry } from '../git/status.ts';
import type { SessionId } from '../model/session.ts';
import type { Repository, Worktree } from '../model/worktree.ts';
import { checkDeadline, OutOfTime } from '../platform/deadline.ts';
import { statOf } from '../platform/disk.ts';
import { once } from '../platform/lazy.ts';
import { isWithin } from '../platform/paths.ts';
import { checksumOf, type Content, MEGABYTE, readContent, stampOf } from './content.ts';
import { noteGrowth } from './prune.ts';
import { followRename } from './rename.ts';
import { readStaged } from './staged.ts';
import { addSnapshot, type Cause, contentOf, folderOf, lastSnapshot, newId, seemsIntact } from './store.ts';

export interface FileToSave {
  /** Absolute. It may lie outside the repository, and need not exist. */
  path: string;
  owners: SessionId[];
  /** It has just stopped having uncommitted changes. */
  clean?: boolean;
  /** Save this version from the index, and not the one on disk. */
  staged?: Entry;
}

export interface SnapshotRequest {
  /** The worktree that the files belong to. */
  root?: string;
  files: FileToSave[];
  cause: Cause;
}

export interface Unsaved {
  path: string;
  why: 'too-large' | 'bulk' | 'failed' | 'out-of-time';
}

export interface Saved {
  /** Absent if nothing new was written. A snapshot before a command or a restore is always written. */
  id?: string;
  /** The files that the store now holds as they are, whether or not it did already. */
  saved: string[];
  unsaved: Unsaved[];
}

export const isTooLarge = ({ snapshots }: Config, stat: Stats | undefined): boolean =>
  stat !== undefined && stat.isFile() && stat.size > snapshots.maxFileMegabytes * MEGABYTE;

/** The large files and the bulk folders among these paths, which no snapshot would hold. It reads no file and starts no process. */
export function unsavable(config: Config, worktree: Worktree | undefined, paths: string[]): Unsaved[] {
  const bulk = (worktree && knownStatus(worktree)?.bulk) ?? [];
  return [...new Set(paths)].flatMap((path): Unsaved[] => {
    if (bulk.includes(path)) return [{ path, why: 'bulk' }];
    return isTooLarge(config, statOf(path)) ? [{ path, why: 'too-large' }] : [];
  });
}

/** A second write within one tick of the file system's clock leaves the stamp as it was. */
function trustedStamp(stat: Stats | undefined, readAt: number): string | undefined {
  const tick = stat && stat.ctimeMs % 1000 === 0 ? 2000 : 20;
  return !stat || readAt - stat.ctimeMs > tick ? stampOf(stat) : undefined;
}

const headOf = (worktree: Worktree): string | undefined =>
  knownStatus(worktree)?.head ?? tryGit(worktree, ['rev-parse', '-q', '--verify', 'HEAD'])?.trim();

/** Saves the files as they are now. One that cannot be saved does not stop the others, and no deadline is an error. */
export function saveSnapshot(place: Repository, config: Config, { root, files, cause }: SnapshotRequest): Saved {
  const result: Saved = { saved: [], unsaved: [] };
  const diskId = newId();
  // With an id of their own, the staged versions can be asked for by `restore --from`.
  const indexId = newId(diskId);
  const worktree = root === undefined ? undefined : worktreeAt(root);
  const head = once(() => worktree && headOf(worktree));
  const entries = files.flatMap(({ staged }) => staged ?? []);
  const index = once(() => worktree && readStaged(worktree, entries, config.snapshots.maxFileMegabytes * MEGABYTE));
  const growth = { files: 0, bytes: 0 };

  function save({ path, owners, clean, staged }: FileToSave): Unsaved['why'] | undefined {
    checkDeadline();
    const folder = folderOf(place, path, staged !== undefined);
    const at = Date.now();
    const stat = staged ? undefined : statOf(path);
    if (isTooLarge(config, stat)) return clean ? undefined : 'too-large';
    const last = lastSnapshot(folder);
    if (clean && !last) return undefined;
    // A log can name the writer after the file was first seen.
    const isNews = cause.command !== undefined || owners.some((owner) => !last?.owners.includes(owner));
    const isUntouched = staged ? last?.staged === staged.hash : last?.stamp === stampOf(stat);
    if (last && !isNews && isUntouched && seemsIntact(folder, last)) return undefined;

    const content: Content | 'too-large' | undefined = staged ? index()?.(staged) : readContent(path, stat);
    if (!content || content === 'too-large') return content ?? 'failed';
    const { kind, mode, bytes } = content;
    const checksum = checksumOf(bytes);
    const isSame = last?.kind === kind && last.mode === mode && last.checksum === checksum;
    if (isSame && !isNews && contentOf(folder, last)?.bytes.equals(bytes)) return undefined;

    const sharedId = staged ? indexId : diskId;
    const id = last && last.id >= sharedId ? newId(last.id) : sharedId;
    const origin = root !== undefined && isWithin(root, path) ? { root, head: head() } : {};
    const source = staged ? { staged: staged.hash } : { stamp: trustedStamp(stat, at) };
    const snapshot = {
      id,
      at,
      path,
      ...origin,
      kind,
      mode,
      size: bytes.length,
      checksum,
      ...source,
      owners,
      cause,
      clean,
    };
    growth.bytes += addSnapshot(folder, snapshot, bytes, last);
    growth.files += 1;
    result.id = id;
    return undefined;
  }

  if (files.length > 0) attempt(() => followRename(place));
  for (const file of files) {
    let why: Unsaved['why'] | undefined = 'failed';
    try {
      attempt(() => (why = save(file)));
    } catch (error) {
      if (!(error instanceof OutOfTime)) throw error;
      why = 'out-of-time';
    }
    if (why) result.unsaved.push({ path: file.path, why });
    else result.saved.push(file.path);
  }
  if (result.id === undefined) return result;
  // The first snapshot has only now made the store, in which the present path is recorded.
  attempt(() => followRename(place));
  attempt(() => noteGrowth(place, config, growth));
  return result;
}
