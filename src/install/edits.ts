// `init` and `uninstall` plan every edit before they make any, so that a refusal leaves nothing half done.
import { chmodSync, existsSync, rmSync, statSync } from 'node:fs';
import { replaceFile } from '../files/write.ts';
import { readBytes, statOf } from '../platform/disk.ts';
import { realPath } from '../platform/paths.ts';

export interface Edit {
  path: string;
  /** Undefined removes the file or folder. */
  content: string | Buffer | undefined;
  /** Where it is absent, a file keeps its mode, and a new one is private. */
  mode?: number;
  /** What the user is told. Edits that share it are listed as one. */
  what: string;
}

/** Whether making the edit would change anything. */
export function isNeeded({ path, content, mode }: Edit): boolean {
  if (content === undefined) return statOf(path) !== undefined;
  if (!readBytes(path)?.equals(Buffer.from(content))) return true;
  return mode !== undefined && (statSync(path).mode & 0o100) !== (mode & 0o100);
}

export function applyEdit({ path, content, mode }: Edit): void {
  if (content === undefined) return rmSync(path, { recursive: true, force: true });
  // Settings are often symlinks into a folder of dotfiles.
  const target = realPath(path);
  const wanted = mode ?? (existsSync(target) ? statSync(target).mode & 0o7777 : 0o600);
  replaceFile(target, content, wanted);
  chmodSync(target, wanted);
}

export const removal = (path: string, what: string): Edit => ({ path, content: undefined, what });
