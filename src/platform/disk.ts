// Reads of the disk for which a missing or forbidden file is an answer, and no error.
import { existsSync, lstatSync, readdirSync, readFileSync, type Stats } from 'node:fs';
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
    const text = readFileSync(fsPath(path), 'utf8');
    return text.startsWith('\uFEFF') ? text.slice(1) : text;
  } catch {
    return undefined;
  }
}

export function listFolder(path: string): string[] {
  try {
    // Many of the agents' folders are missing, and an exception costs more than asking.
    return existsSync(fsPath(path)) ? readdirSync(fsPath(path)) : [];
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
