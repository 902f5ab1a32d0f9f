// One session's parsed history, brought up to date from where the last read stopped.
import type { Log } from '../../agents/agent.ts';
import { CHUNK_BYTES } from '../../files/chunks.ts';
import type { Activity } from '../../model/activity.ts';
import { flatMap } from '../../model/lists.ts';
import type { Session, SessionId } from '../../model/session.ts';
import { OutOfTime, timeLeft } from '../../platform/deadline.ts';
import type { Cache } from './cache.ts';
import { activityOf, type Entry, inFlightOf } from './entries.ts';
import { EntryReader, RECENT_ENTRIES, takeFinished } from './entry-reader.ts';
import { Fold, type Summary } from './fold.ts';
import { recordedBytes, recordedCalls } from './hook-records.ts';
import { type LastChanges, withChanges } from './last-changes.ts';
import { beginsTurn, cursorAt, cutBefore, holdsWord, previousPart, readOpening } from './log-parts.ts';
import { emptyLogState, type LogState } from './log-state.ts';
import { PageStore } from './page-store.ts';
import type { Page, Places } from './pages.ts';

const PAGE_ENTRIES = 64;
/** Beyond this, entries are sealed early, because the recent ones are written again at every catching up. */
const RECENT_BYTES = 256 * 1024;
/** While a log is growing, reading fewer bytes than this again next time costs less than writing the cache. */
const UNSAVED_BYTES = 4096;
/** A log that has been quiet for this long may stay so, and its last rows would be read again by every gate. */
const QUIET_MILLISECONDS = 3000;
/** Left for saving the progress when a gate runs out of time. */
const SAVING_MILLISECONDS = 200;

const bytesRead = ({ cursor, recorded }: LogState): number => (cursor?.offset ?? 0) + recorded;

/** A page was gone or damaged, and the log has been read afresh. Ask again. */
export class Rebuilt extends Error {}

export class ParsedLog {
  #state: LogState;
  #recent: Entry[] | Buffer;
  /** The recent entries, while the state does not yet say what they touch. Most refusals never ask. */
  #undescribed?: Entry[];
  readonly #store: PageStore;

  constructor(
    readonly id: SessionId,
    readonly log: Log | undefined,
    cache: Cache,
    readonly isReadableFromAnyTurn = false,
  ) {
    this.#store = new PageStore(id, cache);
    const saved = this.#store.readState();
    this.#state = saved?.state ?? emptyLogState();
    this.#recent = saved?.recent ?? [];
    // Whoever has the time reads what a gate left out, which may also hold the session's title.
    if (this.#state.unread && timeLeft() === Infinity) this.#reset();
    this.#catchUp();
  }

  get summary(): Summary {
    return this.#state.summary;
  }

  get inFlight(): Session['inFlight'] {
    return this.#state.inFlight;
  }

  get places(): Places {
    return this.#described().places;
  }

  get lastChanges(): LastChanges {
    const { lastChanges = [] } = this.#state;
    return this.#undescribed ? withChanges(lastChanges, this.#store.touchesOf(this.#undescribed)) : lastChanges;
  }

  get pages(): Page[] {
    const { pages, recent } = this.#described();
    return recent ? [...pages, recent] : pages;
  }

  /** What the session did up to this time is in no page yet. */
  get unreadUntil(): number | undefined {
    return this.log && this.#state.unread?.until;
  }

  activityIn({ name }: Page): Activity[] {
    const entries = name ? this.#store.readPage(name) : this.#recentEntries();
    return flatMap(entries ?? this.#rebuild(), (entry) => activityOf(entry, this.id));
  }

  /** Turns the latest part of what is unread into pages. */
  readEarlier(): void {
    const { log } = this;
    const state = this.#state;
    if (!log || !state.unread) return;
    const recent = this.#recentEntries() ?? this.#rebuild();
    const { events, rest } = previousPart(log, state.unread);
    const pages: Page[] = [];
    const seal = (entries: Entry[]): void => void pages.push(this.#store.seal(state, entries));
    const reader = new EntryReader({}, [], recordedCalls(this.id, 0, state.recorded), seal, rest?.until);
    for (const event of events) reader.addLogged(event);
    seal(reader.entries);
    Object.assign(state, { pages: [...pages, ...state.pages], unread: rest });
    this.#save(recent);
  }

  mayHaveUnread(word: string): boolean {
    const { unread } = this.#state;
    if (!this.log || !unread) return false;
    const words = new Map(Object.entries(unread.words ?? {}));
    if (!words.has(word)) {
      unread.words = Object.fromEntries(words.set(word, holdsWord(this.log, word)));
      this.#save(this.#recentEntries() ?? this.#rebuild());
    }
    return words.get(word) === true;
  }

  #recentEntries(): Entry[] | undefined {
    const entries = Array.isArray(this.#recent) ? this.#recent : this.#store.parse(this.#recent);
    if (entries) this.#recent = entries;
    return entries;
  }

  #reset(): Entry[] {
    this.#state = emptyLogState();
    this.#undescribed = undefined;
    return (this.#recent = []);
  }

  #rebuild(): never {
    this.#reset();
    this.#catchUp();
    throw new Rebuilt('the cache of a log is damaged');
  }

  #catchUp(): void {
    const { log } = this;
    const old = this.#state;
    const recorded = recordedBytes(this.id);
    const isLogRead = !log || (log.path === old.path && log.stamp === old.stamp);
    if (isLogRead && recorded === old.recorded) return;
    const isSameLog = isLogRead || !old.cursor || (log.path === old.path && log.continues(old.cursor));
    const entries = (isSameLog && recorded >= old.recorded && this.#recentEntries()) || this.#reset();
    const state = this.#state;
    const before = { bytes: bytesRead(state), pages: state.pages.length };
    if (log && before.bytes === 0) this.#skipToLastTurns(log);
    const isDone = this.#read(entries, recorded);
    if (entries.length >= RECENT_ENTRIES + PAGE_ENTRIES) this.#seal(takeFinished(entries, RECENT_ENTRIES));
    state.inFlight = inFlightOf(entries);
    const isLittle = before.bytes > 0 && isDone && bytesRead(state) - before.bytes < UNSAVED_BYTES;
    const isGrowing = Date.now() - (state.summary.lastActiveAt ?? 0) < QUIET_MILLISECONDS;
    if (isLittle && isGrowing && before.pages === state.pages.length) this.#undescribed = entries;
    else this.#save(entries);
    if (!isDone) throw new OutOfTime();
  }

  #skipToLastTurns(log: Log): void {
    const { bytes = 0 } = log;
    const opening = this.isReadableFromAnyTurn && bytes > CHUNK_BYTES && timeLeft() < Infinity && readOpening(log);
    const unread = opening && cutBefore(log, bytes, opening.rowState);
    if (!unread) return;
    const fold = new Fold(this.#state.summary, []);
    for (const event of opening.events) fold.apply(event, 'log');
    this.#state.unread = unread;
  }

  /** False if it ran out of time. */
  #read(entries: Entry[], recorded: number): boolean {
    const { log } = this;
    const state = this.#state;
    const { unread, summary } = state;
    const calls = recordedCalls(this.id, state.recorded, recorded);
    const reader = new EntryReader(summary, entries, calls, (finished) => this.#seal(finished), unread?.until);
    const batches =
      log && (log.path !== state.path || log.stamp !== state.stamp)
        ? log.read(state.cursor ?? (unread && cursorAt(unread)))
        : [];
    let hasBegun = !unread || state.cursor !== undefined;
    for (const { events, cursor } of batches) {
      for (const event of events) if ((hasBegun ||= beginsTurn(event))) reader.addLogged(event);
      if (!hasBegun) continue;
      Object.assign(state, {
        path: log?.path,
        cursor,
        stamp: undefined,
        recorded: reader.recordedUntil ?? state.recorded,
      });
      if (timeLeft() < SAVING_MILLISECONDS) return false;
      state.stamp = log?.stamp;
    }
    reader.addRecorded(Infinity);
    state.recorded = reader.recordedUntil ?? state.recorded;
    return true;
  }

  #seal(finished: Entry[]): void {
    if (finished.length > 0) this.#state.pages.push(this.#store.seal(this.#state, finished));
  }

  #described(entries = this.#undescribed): LogState {
    if (entries) this.#store.describeRecent(this.#state, entries);
    this.#undescribed = undefined;
    return this.#state;
  }

  #save(entries: Entry[]): void {
    let recent = this.#store.format(entries);
    if (recent.length > RECENT_BYTES) {
      this.#seal(takeFinished(entries, RECENT_ENTRIES / 4));
      recent = this.#store.format(entries);
    }
    this.#store.writeState(this.#described(entries), recent);
  }
}
