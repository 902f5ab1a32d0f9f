import { openSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { attempt, removeFile, uniqueName } from './write.ts';

/**
 * An open file with no name, for a program's input. A pipe hangs as input in some sandboxes, and is slow to set up.
 * @param otherFolder for where the temporary folder may not be written
 */
export function openScratchFile(content: string | Uint8Array, otherFolder: string): number {
  const write = (path: string): void => writeFileSync(path, content, { mode: 0o600, flag: 'wx' });
  const name = `elbowroom-${uniqueName()}`;
  let path = join(tmpdir(), name);
  if (!attempt(() => write(path))) write((path = join(otherFolder, name)));
  const file = openSync(path, 'r+');
  removeFile(path);
  return file;
}
