// A log file of JSON rows, plain or compressed, read from where the last read stopped.
import { statSync, type Stats } from 'node:fs';
import { lineChunks, readRange } from '../../files/chunks.ts';
import { keyOf } from '../../files/key.ts';
import { isObject, parseJson } from '../../model/json.ts';
import { flatMap } from '../../model/lists.ts';
import type { Batch, Cursor, FoundLog, Log, LogRef } from '../agent.ts';
import type { LogEvent } from '../events.ts';
import type { Fields } from './fields.ts';
import { frameChunks } from './zstd.ts';

export interface RowFormat<State> {
  /** Matches the start of rows that say nothing, which spares parsing most of a log. */
  irrelevant?: RegExp;
  /** The same for rows whose start does not tell. */
  mayMatter?(line: Buffer): boolean;
  /** Whether a header names a later version than we know. The rest of such a log is skipped, and not guessed at. */
  isNewer?(row: Fields): boolean;
  /** What must be remembered between rows. It is kept as JSON. */
  start(): State;
  read(row: Fields, state: State): LogEvent[];
}

type Reading<State> = State & { isNewer?: boolean };

const HEAD_BYTES = 200;
/** Such a row is decoded only once its start has shown that it matters. */
const LONG_ROW_BYTES = 16_384;
const MARK_BYTES = 256;

function fileAt(path: string): Stats | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats?.isFile() ? stats : undefined;
  } catch {
    return undefined;
  }
}

export function foundLog(log: LogRef): FoundLog[] {
  const stats = fileAt(log.path);
  return stats ? [{ id: log.id, path: log.path, modifiedAt: stats.mtimeMs, bytes: stats.size }] : [];
}

/** Undefined for a row that is known to say nothing. */
function eventsOf<State>(line: Buffer, format: RowFormat<State>, state: Reading<State>): LogEvent[] | undefined {
  if (state.isNewer || format.mayMatter?.(line) === false) return undefined;
  const isLong = line.length > LONG_ROW_BYTES;
  const text = isLong ? line.toString('latin1', 0, HEAD_BYTES) : line.toString();
  if (format.irrelevant?.test(text.slice(0, HEAD_BYTES))) return undefined;
  const row = parseJson((isLong ? line.toString() : text).trimStart());
  if (!isObject(row)) return [];
  if (format.isNewer?.(row)) state.isNewer = true;
  try {
    return state.isNewer ? [] : format.read(row, state);
  } catch {
    // One row that cannot be translated, such as one with an impossible path, must not hide the rest.
    return [];
  }
}

export function openRows<State extends object>(path: string, format: RowFormat<State>): Log | undefined {
  const stats = fileAt(path);
  if (!stats) return undefined;
  const markAt = (offset: number): string =>
    keyOf(`${stats.ino} ${readRange(path, Math.max(0, offset - MARK_BYTES), offset).toString('latin1')}`);
  const chunks = /\.zstd?$/.test(path) ? frameChunks : lineChunks;
  return {
    path,
    stamp: `${stats.ino} ${stats.size} ${stats.mtimeMs}`,
    modifiedAt: stats.mtimeMs,
    bytes: stats.size,
    continues: ({ offset, mark }) => offset <= stats.size && mark === markAt(offset),
    isUnknownFormat(): boolean {
      const state: Reading<State> = format.start();
      const [first] = chunks(path, 0, stats.size);
      const isUnderstood = first?.lines.some((line) => eventsOf(line, format, state)?.length !== 0);
      return stats.size > 0 && (!isUnderstood || state.isNewer === true);
    },
    *read(cursor: Cursor | undefined, until: number = stats.size): Generator<Batch> {
      const state: Reading<State> = (cursor?.state as State | undefined) ?? format.start();
      for (const { lines, end } of chunks(path, cursor?.offset ?? 0, Math.min(until, stats.size))) {
        const events = flatMap(lines, (line) => eventsOf(line, format, state) ?? []);
        yield { events, cursor: { offset: end, mark: markAt(end), state } };
      }
    },
  };
}
