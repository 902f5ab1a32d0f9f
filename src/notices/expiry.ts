import { join } from 'node:path';
import { listFolder, removeFile, statOf } from '../store/files.ts';

export const DAY = 86_400_000;

/** Removes the files in a folder that were last written more than `age` milliseconds ago. */
export function removeExpired(folder: string, age: number, suffix = ''): void {
  for (const name of listFolder(folder)) {
    const path = join(folder, name);
    if (name.endsWith(suffix) && Date.now() - (statOf(path)?.mtimeMs ?? Infinity) > age) removeFile(path);
  }
}
