import type { DirtyFile, Status } from '../git/status.ts';
import { statOf } from '../platform/disk.ts';
import { isWithin } from '../platform/paths.ts';

const byPath = new WeakMap<Status, Map<string, DirtyFile>>();

/** What a status says about a file. It leaves out the files of a bulk folder, which are all untracked. */
export function dirtyFileIn(status: Status, path: string): DirtyFile | undefined {
  const files = byPath.get(status) ?? new Map(status.files.map((file) => [file.path, file]));
  byPath.set(status, files);
  const isInBulk = !files.has(path) && status.bulk.some((folder) => isWithin(folder, path)) && statOf(path);
  return isInBulk ? { path, staged: false, unstaged: true, untracked: true, unmerged: false } : files.get(path);
}
