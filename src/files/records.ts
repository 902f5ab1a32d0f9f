// Our own JSON formats. Each record carries its version; a damaged record, or one of another version, is skipped.
import { isObject, parseJson } from '../model/json.ts';
import { readText } from '../platform/disk.ts';
import { appendLines, replaceFile } from './write.ts';

const VERSION = 1;

export function parseRecord<T>(text: string | undefined): T | undefined {
  const value = parseJson(text);
  return isObject(value) && value.v === VERSION ? (value as T) : undefined;
}

export const formatRecord = (record: object): string => JSON.stringify({ v: VERSION, ...record });

export const readRecord = <T>(path: string): T | undefined => parseRecord<T>(readText(path));

export const recordLine = (record: object): string => `${formatRecord(record)}\n`;

export const writeRecord = (path: string, record: object): void => replaceFile(path, recordLine(record));

export const readRecords = <T>(path: string): T[] =>
  (readText(path) ?? '').split('\n').flatMap((line) => parseRecord<T>(line) ?? []);

export const appendRecords = (path: string, ...records: object[]): void =>
  appendLines(path, records.map(formatRecord).join('\n'));
