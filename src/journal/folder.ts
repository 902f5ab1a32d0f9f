import { join } from 'node:path';
import { DAY, removeExpired } from '../files/expiry.ts';
import { attempt, replaceFile } from '../files/write.ts';
import type { Repository } from '../model/worktree.ts';
import { statOf } from '../platform/disk.ts';

const KEPT_FOR = 30 * DAY;

export const journalDir = ({ stateDir }: Repository): string => `${stateDir}/journal`;

/** At most once a day, removes the files of a folder that are a month old, except those that `spared` lists. */
export function expireFiles(folder: string, spared: () => string[] = () => []): void {
  const stamp = join(folder, 'expired');
  if (!statOf(folder) || Date.now() - (statOf(stamp)?.mtimeMs ?? 0) < DAY) return;
  if (!attempt(() => replaceFile(stamp, ''))) return;
  const kept = new Set(spared());
  removeExpired(folder, KEPT_FOR, (path) => !kept.has(path));
}
