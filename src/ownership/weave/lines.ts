// A file as lines. What has no lines (binary, empty, huge, a symlink) is one stand-in line, so it needs no other code.
import { readlinkSync, type Stats } from 'node:fs';
import { keyOf } from '../../files/key.ts';
import { readBytes } from '../../platform/disk.ts';
import { fsPath } from '../../platform/file-names.ts';

/** Larger files are owned whole. */
const MAX_TEXT_BYTES = 4 << 20;
const SAMPLE_BYTES = 1 << 20;
/** Larger files are not even read: their size and time stand for their content. */
const MAX_READ_BYTES = 64 << 20;

export const isStandIn = (text: string): boolean => text.startsWith('\0');

export function linesOfText(text: string): string[] {
  if (text === '') return ['\0empty'];
  const lines = text.split(/\r?\n/);
  if (lines.at(-1) === '') lines.pop();
  return lines;
}

export function linesOfBytes(bytes: Buffer | undefined): string[] {
  if (!bytes) return [];
  if (bytes.length <= MAX_TEXT_BYTES && !bytes.includes(0)) return linesOfText(bytes.toString());
  const sample = bytes.toString('latin1', 0, SAMPLE_BYTES) + bytes.subarray(-SAMPLE_BYTES).toString('latin1');
  return [`\0${bytes.length} ${keyOf(sample)}`];
}

/** What git would store for the path: a symlink's target, or a file's bytes. */
export function bytesOnDisk(path: string, stat: Stats | undefined): Buffer | undefined {
  if (stat?.isSymbolicLink()) return readlinkSync(fsPath(path), 'buffer');
  return stat?.isFile() ? readBytes(path) : undefined;
}

export function linesOnDisk(path: string, stat: Stats | undefined): string[] {
  return stat && stat.size > MAX_READ_BYTES
    ? [`\0${stat.size} ${stat.mtimeMs}`]
    : linesOfBytes(bytesOnDisk(path, stat));
}

/** What is left of text when a formatter's choices of white space and quotes are taken out. */
export const squash = (text: string): string => text.replace(/\s+/g, '').replace(/['`]/g, '"');

/** Equal for lines that differ only as a formatter would make them. */
export const lineKey = (text: string): string => squash(text).replace(/[;,]$/, '');

/** Blank and punctuation-only lines say nothing of who wrote them. */
export const isTrivial = (text: string): boolean => !/[\p{L}\p{N}]/u.test(text);

export const wordsOf = (text: string): string[] => text.match(/[\p{L}\p{N}_]+/gu) ?? [];

/** From 0 to 1: the share of their words that two lines have in common. */
export function similarity(one: string, other: string): number {
  const left = new Set(wordsOf(one));
  const right = new Set(wordsOf(other));
  return (2 * [...left].filter((word) => right.has(word)).length) / (left.size + right.size || 1);
}

export const sameLines = (one: string[], other: string[]): boolean =>
  one.length === other.length && one.every((text, index) => text === other[index]);
