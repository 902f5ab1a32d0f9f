// A loaded thread holds an `flock` on its lock file. The lock is only looked up: taking it could make a resume fail.
import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { DAY } from '../../files/expiry.ts';
import { statOf } from '../../platform/disk.ts';
import { holdersOf, processRef } from '../../platform/processes.ts';
import type { Registered } from '../agent.ts';
import { entriesOf } from '../reading/folders.ts';

/** Logs lie in `<year>/<month>/<day>`. */
export const dayFolders = (root: string): string[] => entriesOf(root).flatMap(entriesOf).flatMap(entriesOf);

export function list(home: string): Registered[] | undefined {
  const folder = join(home, 'thread-writer-locks');
  if (!existsSync(folder)) return undefined;
  const locks = entriesOf(folder).filter((path) => /\/[^./][^/]*\.lock$/.test(path));
  const holders = holdersOf(locks, /codex/i);
  return locks.flatMap((path): Registered[] => {
    const [id, stats] = [basename(path, '.lock'), statOf(path)];
    if (!stats) return [];
    const pid = holders?.get(path);
    if (pid !== undefined) return [{ id, seen: true, host: processRef(pid) }];
    return [{ id, seen: false, startedAt: stats.mtimeMs, goneUnlessHidden: holders !== undefined }];
  });
}

export function logOf(home: string, { id }: Registered): string | undefined {
  const root = join(home, 'sessions');
  const search = (folders: string[]): string | undefined =>
    folders.flatMap(entriesOf).find((path) => path.endsWith(`${id}.jsonl`));
  // An id starts with its time of birth, and the folder is named after that day in some time zone.
  const born = parseInt(id.replace('-', '').slice(0, 12), 16) || 0;
  const days = [0, -DAY, DAY].map((shift) => new Date(born + shift).toISOString().slice(0, 10).replaceAll('-', '/'));
  const isNew = Math.abs(Date.now() - born) < DAY;
  return search(days.map((day) => join(root, day))) ?? (isNew ? undefined : search(dayFolders(root)));
}
