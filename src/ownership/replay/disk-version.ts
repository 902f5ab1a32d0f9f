import type { Stats } from 'node:fs';
import { dirname } from 'node:path';
import { statOf } from '../../platform/disk.ts';
import { linesOnDisk } from '../weave/lines.ts';

const MOST_READS = 3;

/** A file's lines, with the times of the very write that they come from. */
export interface DiskVersion {
  lines: string[];
  stat?: Stats;
  /** Empty if the file kept changing, so that the next look reads it again. */
  signature: string;
}

export const signatureOf = (stat: Stats | undefined): string =>
  stat ? `${stat.ino} ${stat.size} ${stat.mtimeMs} ${stat.ctimeMs}` : 'absent';

/** A removed file has no time of its own, but its folder changed then. */
export function changeTimeOf(path: string): number {
  return statOf(path)?.ctimeMs ?? (dirname(path) === path ? 0 : changeTimeOf(dirname(path)));
}

/**
 * Reads again if the file changed meanwhile, since the new text would otherwise go to whoever wrote the old.
 * @param stat from before the read
 */
export function readDiskVersion(path: string, stat: Stats | undefined, readsLeft = MOST_READS): DiskVersion {
  const lines = linesOnDisk(path, stat);
  const after = statOf(path);
  if (signatureOf(after) === signatureOf(stat)) return { lines, stat, signature: signatureOf(stat) };
  return readsLeft > 1 ? readDiskVersion(path, after, readsLeft - 1) : { lines, stat: after, signature: '' };
}
