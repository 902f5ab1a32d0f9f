// Feeds a log's events and the hooks' record to one fold, in step, so that the two rows of one call meet there.
import type { LogEvent } from '../../agents/events.ts';
import { type Entry, isOpen, type Source } from './entries.ts';
import { Fold, type Summary } from './fold.ts';
import type { RecordedCall } from './hook-records.ts';

/** This many entries stay open to late rows. The rest are sealed, a page at a time. */
export const RECENT_ENTRIES = 32;
/** In the middle of a long read the pages are large, since each is a file to write. */
const LARGE_PAGE_ENTRIES = 384;

/** Takes all finished entries but the last few out of the list. */
export function takeFinished(entries: Entry[], keep: number): Entry[] {
  const old = entries.slice(0, -keep);
  entries.splice(0, old.length, ...old.filter(isOpen));
  return old.filter((entry) => !isOpen(entry));
}

export class EntryReader {
  /** The offset up to which the hooks' record has been read, once any of it has. */
  recordedUntil?: number;
  readonly #fold: Fold;
  #next: IteratorResult<RecordedCall>;

  /** @param since what the hooks recorded before this time belongs to an earlier part of the log */
  constructor(
    summary: Summary,
    readonly entries: Entry[],
    readonly recorded: Iterator<RecordedCall>,
    readonly seal: (entries: Entry[]) => void,
    readonly since = 0,
  ) {
    this.#fold = new Fold(summary, entries);
    this.#next = recorded.next();
  }

  addLogged(event: LogEvent): void {
    this.addRecorded(event.at ?? 0);
    this.#apply(event, 'log');
  }

  addRecorded(until: number): void {
    for (; !this.#next.done && (this.#next.value.event?.at ?? 0) <= until; this.#next = this.recorded.next()) {
      const { event, end } = this.#next.value;
      if (event && (event.at ?? 0) > this.since) this.#apply(event, 'hook');
      this.recordedUntil = end;
    }
  }

  #apply(event: LogEvent, source: Source): void {
    this.#fold.apply(event, source);
    if (this.entries.length < RECENT_ENTRIES + LARGE_PAGE_ENTRIES) return;
    this.seal(takeFinished(this.entries, RECENT_ENTRIES));
    this.#fold.reindex();
  }
}
