// A list of records that keeps its newest megabyte or two: `<name>.jsonl`, and `<name>.old.jsonl` before it.
import { renameSync } from 'node:fs';
import { appendRecords, readRecords } from '../files/records.ts';
import { attempt } from '../files/write.ts';
import { statOf } from '../platform/disk.ts';

const MAX_BYTES = 1 << 20;

const olderPath = (path: string): string => path.replace(/\.jsonl$/, '.old.jsonl');

export function appendToLog(path: string, record: object): void {
  attempt(() => {
    if ((statOf(path)?.size ?? 0) > MAX_BYTES) renameSync(path, olderPath(path));
    appendRecords(path, record);
  });
}

/** Oldest first. */
export const readLog = <T>(path: string): T[] => [olderPath(path), path].flatMap((file) => readRecords<T>(file));
