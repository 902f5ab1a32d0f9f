// One session's files in the cache: its sealed pages, its long texts, and the state that lists them.
import { keyOf } from '../../files/key.ts';
import type { Touch } from '../../model/activity.ts';
import { flatMap } from '../../model/lists.ts';
import type { SessionId } from '../../model/session.ts';
import { type Cache, cacheNameOf } from './cache.ts';
import { activityOf, type Entry, isTouch } from './entries.ts';
import { withChanges } from './last-changes.ts';
import { formatLogState, type LogState, parseLogState } from './log-state.ts';
import { formatWithNames, parseWithNames, type TextStore } from './long-texts.ts';
import { describePage, type Page, rootFinder, withPlaces } from './pages.ts';

export class PageStore {
  /** Pages that no cache folder would take. */
  readonly #unsaved = new Map<string, Entry[]>();
  readonly #rootOf = rootFinder();
  /** After damage, no text that is already there can be trusted. */
  #isDamaged = false;
  readonly #texts: TextStore = {
    keep: (name, text) =>
      (!this.#isDamaged && this.cache.has(this.#file(name))) || this.cache.write(this.#file(name), text),
    read: (name) => this.cache.read(this.#file(name))?.toString(),
  };

  constructor(
    readonly id: SessionId,
    readonly cache: Cache,
  ) {}

  #file(name: string): string {
    return `${cacheNameOf(this.id)}/${name}`;
  }

  touchesOf(entries: Entry[]): Touch[] {
    return flatMap(entries, (entry) => activityOf(entry, this.id)).filter(isTouch);
  }

  format(entries: Entry[]): string {
    return `[${entries.map((entry) => formatWithNames(entry, this.#texts)).join()}]`;
  }

  parse(bytes: Buffer | undefined): Entry[] | undefined {
    const entries = parseWithNames(bytes?.toString(), this.#texts);
    this.#isDamaged ||= !Array.isArray(entries);
    return Array.isArray(entries) ? entries : undefined;
  }

  readState(): ReturnType<typeof parseLogState> {
    return parseLogState(this.cache.read(this.#file('state')));
  }

  writeState(state: LogState, recent: string): void {
    if (this.#unsaved.size === 0) this.cache.write(this.#file('state'), formatLogState(state, recent));
  }

  readPage(name: string): Entry[] | undefined {
    return this.#unsaved.get(name) ?? this.parse(this.cache.read(this.#file(name)));
  }

  /** Writes entries that will not change again. The caller puts the page in its place among the state's. */
  seal(state: LogState, entries: Entry[]): Page {
    const text = this.format(entries);
    // Gates that read the same rows at once write the same page under the same name.
    const name = keyOf(
      `${text.length} ${entries.map(({ at }) => at).join()} ${text.slice(0, 200)} ${text.slice(-200)}`,
    );
    if (!this.cache.write(this.#file(name), text)) this.#unsaved.set(name, entries);
    const touches = this.touchesOf(entries);
    state.sealedPlaces = withPlaces(state.sealedPlaces, touches, this.#rootOf);
    state.lastChanges = withChanges(state.lastChanges, touches);
    return describePage(touches, name);
  }

  /** Brings up to date what the state says about the entries that are not sealed yet. */
  describeRecent(state: LogState, entries: Entry[]): void {
    const touches = this.touchesOf(entries);
    state.recent = describePage(touches);
    state.lastChanges = withChanges(state.lastChanges, touches);
    state.places = withPlaces(state.sealedPlaces, touches, this.#rootOf);
  }
}
