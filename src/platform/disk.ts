// Reads of the disk for which a missing or forbidden file is an answer, and no error.
import { lstatSync, readdirSync, readFileSync, type Stats } from 'node:fs';
import { fsPath } from './file-names.ts';

export function readBytes(path: string): Buffer | undefined {
  try {
    return readFileSync(fsPath(path));
  } catch {
    return undefined;
  }
}

/** Without a byte order mark. Undefined if it cannot be read. */
export function readText(path: string): string | undefined {
  try {
    return readFileSync(fsPath(path), 'utf8').replace(/^\uFEFF/, '');
  } catch {
    return undefined;
  }
}

export function listFolder(path: string): string[] {
  try {
    return readdirSync(fsPath(path));
  } catch {
    return [];
  }
}

/** Does not follow a final symlink. */
export function statOf(path: string): Stats | undefined {
  try {
    return lstatSync(fsPath(path), { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}
