// One session's parsed history, brought up to date from where the last read stopped.
import type { Log } from '../../agents/agent.ts';
import type { LogEvent } from '../../agents/events.ts';
import { CHUNK_BYTES } from '../../files/chunks.ts';
import { keyOf } from '../../files/key.ts';
import type { Activity, Touch } from '../../model/activity.ts';
import { parseJson } from '../../model/json.ts';
import { flatMap } from '../../model/lists.ts';
import type { Session, SessionId } from '../../model/session.ts';
import { clip } from '../../model/text.ts';
import { withoutInlining } from '../../platform/compiler.ts';
import { OutOfTime, timeLeft } from '../../platform/deadline.ts';
import type { Cache } from './cache.ts';
import { activityOf, type Entry, isOpen, isTouch } from './entries.ts';
import { Fold } from './fold.ts';
import { recordedBytes, recordedCalls } from './hook-records.ts';
import { emptyHead, formatHead, type Head, parseHead } from './log-summary.ts';
import { describePage, type Page, rootFinder, withPlaces } from './pages.ts';

/** This many entries stay open to late rows. The rest are sealed, a page at a time. */
const RECENT_ENTRIES = 32;
const PAGE_ENTRIES = 64;
/** In the middle of a long read the pages are larger, since each is a file to write. */
const LARGE_PAGE_ENTRIES = 384;
/** Beyond this, entries are sealed early: the recent ones are written again at every catching up. */
const RECENT_BYTES = 256 * 1024;
const UNSAVED_BYTES = 4096;

const bytesRead = ({ cursor, recorded }: Head): number => (cursor?.offset ?? 0) + recorded;
/** Left for saving the progress when a gate runs out of time. */
const SAVING_MILLISECONDS = 200;

/** A page is gone or damaged. The ledger has been rebuilt, so ask again. */
export class Rebuilt extends Error {}

export const cacheNameOf = (id: SessionId): string => keyOf(id);

function entriesIn(bytes: Buffer | undefined): Entry[] | undefined {
  const entries = parseJson(bytes?.toString());
  return Array.isArray(entries) ? entries : undefined;
}

function inFlightOf(entries: Entry[]): Session['inFlight'] {
  const open = entries.findLast(isOpen);
  const [step] = open?.steps ?? [];
  const summary = clip(!step ? '' : step.kind === 'command' ? step.text : step.path, 200);
  return open && { tool: open.tool || (step?.kind ?? ''), summary, since: open.at };
}

export class Ledger {
  head: Head;
  #recent: Entry[] | Buffer;
  /** Pages that no cache folder would take. */
  readonly #unsaved = new Map<string, Entry[]>();
  readonly #rootOf = rootFinder();

  constructor(
    readonly id: SessionId,
    readonly log: Log | undefined,
    readonly cache: Cache,
  ) {
    const saved = parseHead(cache.read(this.#file('head')));
    this.head = saved?.head ?? emptyHead();
    this.#recent = saved?.recent ?? [];
    this.#catchUp();
  }

  get pages(): Page[] {
    return this.head.recent ? [...this.head.pages, this.head.recent] : this.head.pages;
  }

  activityIn({ name }: Page): Activity[] {
    const entries = name
      ? (this.#unsaved.get(name) ?? entriesIn(this.cache.read(this.#file(name))))
      : this.#recentEntries();
    if (entries) return flatMap(entries, (entry) => activityOf(entry, this.id));
    this.#reset();
    this.#catchUp();
    throw new Rebuilt('the cache of a log is damaged');
  }

  #file(name: string): string {
    return `${cacheNameOf(this.id)}/${name}`;
  }

  #recentEntries(): Entry[] | undefined {
    const entries = Array.isArray(this.#recent) ? this.#recent : entriesIn(this.#recent);
    if (entries) this.#recent = entries;
    return entries;
  }

  #reset(): Entry[] {
    this.head = emptyHead();
    return (this.#recent = []);
  }

  #catchUp(): void {
    const { log, head } = this;
    const recorded = recordedBytes(this.id);
    const isLogRead = !log || (log.path === head.path && log.stamp === head.stamp);
    if (isLogRead && recorded === head.recorded) return;
    const isSameLog = isLogRead || !head.cursor || (log.path === head.path && log.continues(head.cursor));
    const entries = (isSameLog && recorded >= head.recorded && this.#recentEntries()) || this.#reset();
    const before = { bytes: bytesRead(this.head), pages: this.head.pages.length };
    const read = (): boolean => this.#read(entries, recorded);
    const unread = (log?.bytes ?? 0) - (this.head.cursor?.offset ?? 0);
    const isDone = unread > CHUNK_BYTES ? withoutInlining(read) : read();
    if (entries.length >= RECENT_ENTRIES + PAGE_ENTRIES) this.#seal(entries, RECENT_ENTRIES);
    // Reading a few rows again next time costs less than writing the cache.
    const isLittle = before.bytes > 0 && isDone && bytesRead(this.head) - before.bytes < UNSAVED_BYTES;
    this.#save(entries, isLittle && before.pages === this.head.pages.length);
    if (!isDone) throw new OutOfTime();
  }

  /** Takes the log and the hooks' record in step, so that the two rows of one call meet among the recent entries. */
  #read(entries: Entry[], recorded: number): boolean {
    const { head, log } = this;
    const fold = new Fold(head.summary, entries);
    const apply = (event: LogEvent, source: 'log' | 'hook'): void => {
      fold.apply(event, source);
      if (entries.length < RECENT_ENTRIES + LARGE_PAGE_ENTRIES) return;
      this.#seal(entries, RECENT_ENTRIES);
      fold.reindex();
    };
    const calls = recordedCalls(this.id, head.recorded, recorded);
    let next = calls.next();
    const applyRecorded = (until: number): void => {
      for (; !next.done && (next.value.event?.at ?? 0) <= until; next = calls.next()) {
        if (next.value.event) apply(next.value.event, 'hook');
        head.recorded = next.value.end;
      }
    };
    if (log && (log.path !== head.path || log.stamp !== head.stamp)) {
      for (const { events, cursor } of log.read(head.cursor)) {
        for (const event of events) {
          applyRecorded(event.at ?? 0);
          apply(event, 'log');
        }
        Object.assign(head, { path: log.path, cursor, stamp: undefined });
        if (timeLeft() < SAVING_MILLISECONDS) return false;
        head.stamp = log.stamp;
      }
    }
    applyRecorded(Infinity);
    return true;
  }

  #touchesOf(entries: Entry[]): Touch[] {
    return flatMap(entries, (entry) => activityOf(entry, this.id)).filter(isTouch);
  }

  /** Moves all finished entries but the last few into a page. */
  #seal(entries: Entry[], keep: number): void {
    const old = entries.slice(0, -keep);
    const sealed = old.filter((entry) => !isOpen(entry));
    if (sealed.length === 0) return;
    entries.splice(0, old.length, ...old.filter(isOpen));
    const text = JSON.stringify(sealed);
    // Gates that read the same rows at once write the same page under the same name.
    const name = keyOf(`${text.length} ${sealed.map(({ at }) => at).join()} ${text.slice(0, 200)} ${text.slice(-200)}`);
    if (!this.cache.write(this.#file(name), text)) this.#unsaved.set(name, sealed);
    const touches = this.#touchesOf(sealed);
    this.head.pages.push(describePage(touches, name));
    this.head.sealedPlaces = withPlaces(this.head.sealedPlaces, touches, this.#rootOf);
  }

  #save(entries: Entry[], onlyInMemory: boolean): void {
    let recent = onlyInMemory ? '' : JSON.stringify(entries);
    if (recent.length > RECENT_BYTES) {
      this.#seal(entries, RECENT_ENTRIES / 4);
      recent = JSON.stringify(entries);
    }
    const { head } = this;
    const touches = this.#touchesOf(entries);
    head.recent = describePage(touches);
    head.places = withPlaces(head.sealedPlaces, touches, this.#rootOf);
    head.inFlight = inFlightOf(entries);
    if (!onlyInMemory && this.#unsaved.size === 0) this.cache.write(this.#file('head'), formatHead(head, recent));
  }
}
