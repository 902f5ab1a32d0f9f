// Reads a growing file in pieces of bounded size.
import { closeSync, openSync, readSync } from 'node:fs';

/** A longer row, or a zstd frame that could hold more, is skipped. */
export const MAX_ROW_BYTES = 64 * 1024 * 1024;
export const CHUNK_BYTES = 512 * 1024;
const NEWLINE = 0x0a;

/** Whole lines, and the offset in the file after them. The next chunk may overwrite their bytes. */
export interface Chunk {
  lines: Buffer[];
  end: number;
}

/** Shorter than asked for if the file is, and empty if it cannot be read. */
export function readRange(path: string, from: number, to: number, into?: Buffer): Buffer {
  const length = Math.max(0, to - from);
  const bytes = into ?? Buffer.allocUnsafe(length);
  let file: number | undefined;
  try {
    file = openSync(path, 'r');
    return bytes.subarray(0, readSync(file, bytes, 0, length, from));
  } catch {
    return Buffer.alloc(0);
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

export function splitLines(bytes: Buffer): Buffer[] {
  const lines: Buffer[] = [];
  for (let start = 0; start < bytes.length;) {
    const found = bytes.indexOf(NEWLINE, start);
    const end = found < 0 ? bytes.length : found;
    lines.push(bytes.subarray(start, end));
    start = end + 1;
  }
  return lines;
}

/** The offset after the next line break, if one has been written. */
function endOfLine(path: string, from: number, size: number): number | undefined {
  for (let start = from; start < size; start += CHUNK_BYTES) {
    const found = readRange(path, start, Math.min(size, start + CHUNK_BYTES)).indexOf(NEWLINE);
    if (found >= 0) return start + found + 1;
  }
  return undefined;
}

/** An unfinished last line is left for the next read. */
export function* lineChunks(path: string, from: number, size: number): Generator<Chunk> {
  // One buffer for all, since fresh memory costs more than the read that fills it.
  const buffer = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, Math.max(0, size - from)));
  for (let start = from; start < size;) {
    const bytes = readRange(path, start, Math.min(size, start + CHUNK_BYTES), buffer);
    const whole = bytes.lastIndexOf(NEWLINE) + 1;
    const end = whole > 0 ? start + whole : endOfLine(path, start + bytes.length, size);
    if (end === undefined) return;
    if (whole > 0) yield { lines: splitLines(bytes.subarray(0, whole)), end };
    else yield { lines: end - start > MAX_ROW_BYTES ? [] : [readRange(path, start, end)], end };
    start = end;
  }
}
