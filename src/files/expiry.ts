import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { listFolder, statOf } from '../platform/disk.ts';
import { attempt } from './write.ts';

export const DAY = 86_400_000;

/** Removes the entries of a folder that were last written more than `age` milliseconds ago. */
export function removeExpired(folder: string, age: number, mayGo: (path: string) => boolean = () => true): void {
  for (const path of listFolder(folder).map((name) => join(folder, name))) {
    const isExpired = mayGo(path) && Date.now() - (statOf(path)?.mtimeMs ?? Infinity) > age;
    if (isExpired) attempt(() => rmSync(path, { recursive: true, force: true }));
  }
}
