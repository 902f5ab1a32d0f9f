// Answers questions about what sessions did. It parses no more of the logs and pages than the answer needs.
import { basename, dirname } from 'node:path';
import type { Activity, Command, Touch } from '../../model/activity.ts';
import type { SessionId } from '../../model/session.ts';
import { checkDeadline } from '../../platform/deadline.ts';
import { isWithin } from '../../platform/paths.ts';
import type { LoadedSession } from '../live/loaded-session.ts';
import { isTouch, changedPathsOf } from './entries.ts';
import { latestOf } from './last-changes.ts';
import { type Page, rootFinder } from './pages.ts';
import { Rebuilt } from './parsed-log.ts';
import { PathIndex, type SessionPage } from './path-index.ts';

const byTime = (a: Activity, b: Activity): number => a.at - b.at;

const pagesOf = (all: LoadedSession[]): SessionPage[] =>
  all.flatMap((loaded) => loaded.parsed.pages.map((page) => ({ loaded, page })));

const hasUnread = ({ parsed }: LoadedSession, since: number): boolean => (parsed.unreadUntil ?? -1) >= since;

/** A session that runs elsewhere can have reached into a folder only by naming it. */
function mayHaveReached({ parsed }: LoadedSession, folder: string): boolean {
  const isNear = (cwd?: string): boolean => cwd !== undefined && (isWithin(folder, cwd) || isWithin(cwd, folder));
  // Only these characters are spelt the same in JSON, in URLs and in shell words.
  const word = basename(folder).match(/[\w-]+/)?.[0];
  return !word || [parsed.summary.firstCwd, parsed.summary.cwd].some(isNear) || parsed.mayHaveUnread(word);
}

export class History {
  readonly #activity = new WeakMap<Page, Activity[]>();
  readonly #rootOf = rootFinder();
  #index?: PathIndex;

  constructor(readonly all: LoadedSession[]) {}

  #ask<Answer>(question: () => Answer): Answer {
    for (let rebuilds = 0; ; rebuilds++) {
      try {
        return question();
      } catch (error) {
        if (!(error instanceof Rebuilt) || rebuilds > this.all.length) throw error;
        this.#index = undefined;
      }
    }
  }

  #read({ loaded: { parsed, session, hostedSince }, page }: SessionPage): Activity[] {
    const known = this.#activity.get(page);
    if (known) return known;
    checkDeadline();
    const activity = parsed.activityIn(page);
    for (const touch of activity.filter(isTouch)) {
      // A call with no result is not running once its session is at rest, or has moved to another process.
      if (session.status !== 'busy') touch.endedAt ??= Math.max(touch.at, session.lastActiveAt);
      else if (touch.at < hostedSince) touch.endedAt ??= touch.at;
    }
    this.#activity.set(page, activity);
    return activity;
  }

  #readBack(loaded: LoadedSession, since: number): void {
    for (; hasUnread(loaded, since); this.#index = undefined) loaded.parsed.readEarlier();
  }

  #withId(id: SessionId): LoadedSession[] {
    return this.all.filter(({ session }) => session.id === id);
  }

  /** Reads the rest of a session's log if that may bear on a folder, and says whether it did. */
  readAllAbout(loaded: LoadedSession, folder: string): boolean {
    const isNeeded = this.#ask(() => hasUnread(loaded, 0) && mayHaveReached(loaded, folder));
    if (isNeeded) this.#ask(() => this.#readBack(loaded, 0));
    return isNeeded;
  }

  activity(id: SessionId): Activity[] {
    return this.#ask(() => {
      for (const loaded of this.#withId(id)) this.#readBack(loaded, 0);
      return pagesOf(this.#withId(id)).flatMap((page) => this.#read(page));
    }).sort(byTime);
  }

  touches(path: string, since: number): Touch[] {
    return this.#ask(() => {
      for (const loaded of this.all.filter((one) => hasUnread(one, since))) {
        if (mayHaveReached(loaded, this.#rootOf(dirname(path)) ?? dirname(path))) this.#readBack(loaded, since);
      }
      this.#index ??= new PathIndex(pagesOf(this.all), (page) => this.#read(page));
      return this.#index.touches(path, since);
    });
  }

  commandsBetween(from: number, to: number, subcommands?: string[]): Command[] {
    const mayRunOne = ({ git }: Page): boolean => !subcommands || !git || git.some((one) => subcommands.includes(one));
    const overlaps = (one: Activity): one is Command =>
      one.kind === 'command' && one.at <= to && (one.endedAt ?? Infinity) >= from;
    return this.#ask(() =>
      this.all.flatMap((loaded) => {
        if (loaded.session.startedAt <= to) this.#readBack(loaded, from);
        const pages = loaded.parsed.pages.filter((page) => page.from <= to && page.to >= from && mayRunOne(page));
        return pages.flatMap((page) => this.#read({ loaded, page }).filter(overlaps));
      }),
    ).sort(byTime);
  }

  /** Reads whichever page or unread part may hold the latest calls. None of the others has one after `next`. */
  #readLatest(
    sessions: LoadedSession[],
    since: number,
    done: Set<Page>,
    folder?: string,
  ): { touches: Touch[]; next: number } {
    const pages = pagesOf(sessions).filter(({ page }) => page.to >= since && !done.has(page));
    const unread = sessions.filter((loaded) => hasUnread(loaded, since));
    const [first, second] = [
      ...pages.map((one) => ({ ...one, until: one.page.to })),
      ...unread.map((loaded) => ({ loaded, page: undefined, until: loaded.parsed.unreadUntil ?? 0 })),
    ].sort((a, b) => b.until - a.until);
    if (!first) return { touches: [], next: -Infinity };
    const { loaded, page, until } = first;
    if (page) {
      const touches = this.#read({ loaded, page }).filter(isTouch);
      done.add(page);
      return { touches, next: second?.until ?? -Infinity };
    }
    if (folder && !mayHaveReached(loaded, folder)) sessions.splice(sessions.indexOf(loaded), 1);
    else this.#readBack(loaded, until);
    return { touches: [], next: until };
  }

  *#latestFirst(sessions: LoadedSession[], since: number, folder?: string): Generator<Touch> {
    const done = new Set<Page>();
    const waiting: Touch[] = [];
    for (let next = Infinity; next > -Infinity;) {
      const step = this.#ask(() => this.#readLatest(sessions, since, done, folder));
      next = step.next;
      waiting.push(...step.touches.filter(({ at }) => at >= since));
      waiting.sort(byTime);
      for (let last; (last = waiting.at(-1)) && last.at >= next; waiting.pop()) yield last;
    }
  }

  newestFirst(id: SessionId, since: number): Iterable<Touch> {
    return this.#latestFirst(this.#withId(id), since);
  }

  *#allChanged(sessions: LoadedSession[], root: string): Generator<string> {
    for (const [path] of latestOf(sessions.flatMap(({ parsed }) => parsed.lastChanges))) yield path;
    for (const touch of this.#latestFirst(sessions, 0, root)) yield* changedPathsOf(touch);
  }

  *changedPaths(ids: Set<SessionId>, root: string): Generator<string> {
    const given = new Set<string>();
    const sessions = this.all.filter(({ session }) => ids.has(session.id));
    for (const path of this.#allChanged(sessions, root)) {
      if (!given.has(path) && isWithin(root, path)) yield path;
      given.add(path);
    }
  }
}
