// A gate has no time to read long logs from their start. It reads a log's opening and its last turns, and earlier
// turns only when a question reaches back to them. Parts are cut where a turn begins, since no call is running there.
import type { Cursor, Log } from '../../agents/agent.ts';
import type { LogEvent } from '../../agents/events.ts';
import { CHUNK_BYTES, readRange } from '../../files/chunks.ts';
import { checkDeadline } from '../../platform/deadline.ts';

const FIRST_BYTES = 16 * 1024;
const GROWTH = 4;
/** A part is saved only when it is complete, so it must not take a gate's whole time. */
const MOST_PART_BYTES = 16 * 1024 * 1024;

/** The start of a log, up to the first turn that begins at or after an offset. */
export interface Unread {
  offset: number;
  /** When that turn began. */
  until: number;
  /** What the log's opening left its reader to remember. */
  rowState: unknown;
  /** Words that were searched for in it, and whether they were found. */
  words?: Record<string, boolean>;
}

export const beginsTurn = (event: LogEvent): boolean => event.kind === 'turn' && event.busy;

export const cursorAt = ({ offset, rowState }: Pick<Unread, 'offset' | 'rowState'>): Cursor => ({
  offset,
  mark: '',
  state: structuredClone(rowState),
});

/** The log's first rows, as far as the first prompt. Undefined if that is not near the start. */
export function readOpening(log: Log): { events: LogEvent[]; rowState: unknown } | undefined {
  const events: LogEvent[] = [];
  let cursor: Cursor | undefined;
  for (let until = FIRST_BYTES; until < (log.bytes ?? 0) / GROWTH; until *= GROWTH) {
    for (const batch of log.read(cursor, until)) {
      events.push(...batch.events);
      cursor = batch.cursor;
    }
    const first = events.findIndex(({ kind }) => kind === 'prompt');
    if (first >= 0) return { events: events.slice(0, first + 1), rowState: cursor?.state };
  }
  return undefined;
}

/** Cuts the log at least `bytes` before `end`. Undefined if no turn begins there that is far from the log's start. */
export function cutBefore(log: Log, end: number, rowState: unknown, bytes = FIRST_BYTES): Unread | undefined {
  for (let size = bytes, searched = end; size < end / 2; size *= GROWTH) {
    const lineEnd = readRange(log.path, end - size, Math.min(searched, end - size + CHUNK_BYTES)).indexOf('\n');
    if (lineEnd < 0) continue;
    const offset = end - size + lineEnd + 1;
    for (const { events } of log.read(cursorAt({ offset, rowState }), searched)) {
      const until = events.find(beginsTurn)?.at;
      if (until !== undefined) return { offset, until, rowState };
    }
    searched = offset;
  }
  return undefined;
}

function* eventsBetween(log: Log, from: Unread | undefined, to: Unread): Generator<LogEvent> {
  let cursor = from && cursorAt(from);
  let hasBegun = !from;
  for (const batch of log.read(cursor, to.offset)) {
    checkDeadline();
    for (const event of batch.events) if ((hasBegun ||= beginsTurn(event))) yield event;
    cursor = batch.cursor;
  }
  for (const batch of log.read(cursor)) {
    for (const event of batch.events) {
      if (beginsTurn(event)) return yield event;
      yield event;
    }
  }
}

/** The last part of what is unread, which is about as long as all that has been read, and what then remains. */
export function previousPart(log: Log, unread: Unread): { events: Iterable<LogEvent>; rest?: Unread } {
  const bytes = Math.min(MOST_PART_BYTES, Math.max(CHUNK_BYTES, (log.bytes ?? 0) - unread.offset));
  const rest = cutBefore(log, unread.offset, unread.rowState, bytes);
  return { events: eventsBetween(log, rest, unread), rest };
}

/** Whether a word occurs in a log. Searching its bytes is many times quicker than parsing them. */
export function holdsWord(log: Log, word: string): boolean {
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES + word.length);
  for (let start = 0; start < (log.bytes ?? 0); start += CHUNK_BYTES) {
    if (readRange(log.path, start, start + buffer.length, buffer).includes(word)) return true;
  }
  return false;
}
