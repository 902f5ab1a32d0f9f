import { existsSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { appendLines, attempt } from '../files/write.ts';
import { printable } from '../model/text.ts';
import type { Repository } from '../model/worktree.ts';
import { statOf } from '../platform/disk.ts';

const MAX_BYTES = 256 * 1024;

export type Log = (text: string) => void;

export const logFile = ({ stateDir }: Repository): string => join(stateDir, 'watcher.log');

/** The watcher's own log: two files of bounded size. A line that repeats the last one is left out. */
export function openLog(repository: Repository, echo?: Log): Log {
  const file = logFile(repository);
  let last: string | undefined;
  return (text) => {
    if (text === last) return;
    last = text;
    const line = `${new Date().toISOString()} ${printable(text)}`;
    echo?.(line);
    // Writing would bring back the folders of a repository that has been deleted.
    if (!existsSync(repository.stateDir)) return;
    attempt(() => {
      if ((statOf(file)?.size ?? 0) > MAX_BYTES) renameSync(file, `${file}.1`);
      appendLines(file, line);
    });
  };
}
