// Our files are private to the user, and are either appended to in one write or replaced by rename.
import { closeSync, fstatSync, mkdirSync, openSync, readSync, renameSync, unlinkSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { codeOf } from '../model/failure.ts';

export function makeFolder(path: string): void {
  mkdirSync(path, { recursive: true, mode: 0o700 });
}

function inFolder<T>(path: string, write: () => T): T {
  try {
    return write();
  } catch (error) {
    if (codeOf(error) !== 'ENOENT') throw error;
    makeFolder(dirname(path));
    return write();
  }
}

/** Unique enough for a file name, and sorted by time. */
export const uniqueName = (): string =>
  `${Date.now().toString(36)}-${process.pid.toString(36)}-${Math.random().toString(36).slice(2, 8)}`;

export function replaceFile(path: string, content: string | Uint8Array, mode = 0o600): void {
  const temporary = `${path}.${uniqueName()}.tmp`;
  try {
    inFolder(path, () => writeFileSync(temporary, content, { mode, flag: 'wx' }));
    renameSync(temporary, path);
  } catch (error) {
    removeFile(temporary);
    throw error;
  }
}

/** Appends whole lines in one write. A line that a crash left unfinished is closed first. */
export function appendLines(path: string, lines: string): void {
  const file = inFolder(path, () => openSync(path, 'a+', 0o600));
  try {
    const { size } = fstatSync(file);
    const last = Uint8Array.of(0x0a);
    if (size > 0) readSync(file, last, 0, 1, size - 1);
    writeFileSync(file, `${last[0] === 0x0a ? '' : '\n'}${lines}\n`);
  } finally {
    closeSync(file);
  }
}

/** True for the one caller that made the file. */
export function createOnce(path: string, content = ''): boolean {
  try {
    inFolder(path, () => writeFileSync(path, content, { mode: 0o600, flag: 'wx' }));
    return true;
  } catch (error) {
    if (codeOf(error) === 'EEXIST') return false;
    throw error;
  }
}

/** True for the one caller that removed the file. */
export function removeFile(path: string): boolean {
  try {
    unlinkSync(path);
    return true;
  } catch {
    return false;
  }
}

/** Runs a write that a sandbox or a full disk may refuse, and that the caller can do without. */
export function attempt(write: () => void): boolean {
  try {
    write();
    return true;
  } catch (error) {
    if (codeOf(error) === undefined) throw error;
    return false;
  }
}
