import { chmodSync, mkdirSync, renameSync, rmSync, symlinkSync, unlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { uniqueName } from '../files/write.ts';
import { fsPath } from '../platform/file-names.ts';
import type { Content } from './content.ts';

/** Replaces a working file by rename, so that a symlink at the path is replaced and not followed. */
export function writeContent(path: string, { kind, mode, bytes }: Content): void {
  if (kind === 'absent') return unlinkSync(fsPath(path));
  mkdirSync(fsPath(dirname(path)), { recursive: true });
  const temporary = fsPath(join(dirname(path), `.elbowroom-${uniqueName()}`));
  try {
    if (kind === 'symlink') symlinkSync(bytes, temporary);
    else {
      writeFileSync(temporary, bytes, { mode, flag: 'wx' });
      chmodSync(temporary, mode & 0o777);
    }
    renameSync(temporary, fsPath(path));
  } finally {
    rmSync(temporary, { force: true });
  }
}
