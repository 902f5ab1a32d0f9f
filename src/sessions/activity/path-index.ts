// Finds the calls that touched a path, reading only the pages that can hold one.
import type { Activity, Touch } from '../../model/activity.ts';
import { addTo } from '../../model/lists.ts';
import { isSamePath, pathKey } from '../../platform/paths.ts';
import type { LoadedSession } from '../live/loaded-session.ts';
import { isTouch, pathsOf } from './entries.ts';
import { type Page, pageKey } from './pages.ts';
import { parentOf, targets } from './targets.ts';

export interface SessionPage {
  loaded: LoadedSession;
  page: Page;
}

interface Listed {
  touch: Touch;
  /** Its place in its page, which orders calls that began in the same millisecond. */
  order: number;
}

const concerns = (touch: Touch, path: string): boolean =>
  touch.kind === 'command'
    ? touch.effects.reads.some((read) => isSamePath(read, path)) ||
      touch.effects.targets.some((target) => targets(target, path))
    : isSamePath(touch.path, path);

export class PathIndex {
  /** The oldest first. Their keys are entered only once a question reaches back that far. */
  readonly #waiting: SessionPage[];
  readonly #pagesByKey = new Map<string, SessionPage[]>();
  readonly #entered = new Set<SessionPage>();
  readonly #touchesByPath = new Map<string, Listed[]>();
  readonly #keys = new Map<string, string>();

  constructor(
    pages: SessionPage[],
    readonly read: (page: SessionPage) => Activity[],
  ) {
    this.#waiting = pages.toSorted((a, b) => a.page.to - b.page.to);
  }

  #enter(page: SessionPage): void {
    if (this.#entered.has(page)) return;
    this.#entered.add(page);
    for (const [order, touch] of this.read(page).filter(isTouch).entries()) {
      const listed = { touch, order };
      for (const path of pathsOf(touch)) addTo(this.#touchesByPath, pathKey(path), listed);
    }
  }

  touches(path: string, since: number): Touch[] {
    for (let next; (next = this.#waiting.at(-1)) && next.page.to >= since; this.#waiting.pop()) {
      for (const key of next.page.keys.split(' ')) addTo(this.#pagesByKey, key, next);
    }
    const found = new Set<Listed>();
    for (let place = pathKey(path); place !== ''; place = parentOf(place)) {
      const key = this.#keys.get(place) ?? pageKey(place);
      this.#keys.set(place, key);
      for (const one of this.#pagesByKey.get(key) ?? []) if (one.page.to >= since) this.#enter(one);
      for (const listed of this.#touchesByPath.get(place) ?? []) {
        if ((listed.touch.endedAt ?? Infinity) >= since && concerns(listed.touch, path)) found.add(listed);
      }
    }
    return [...found].sort((a, b) => a.touch.at - b.touch.at || a.order - b.order).map(({ touch }) => touch);
  }
}
