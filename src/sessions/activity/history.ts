// Answers questions about what sessions did, reading only the pages that can hold an answer.
import type { Activity, Command, Touch } from '../../model/activity.ts';
import { addTo } from '../../model/lists.ts';
import { checkDeadline } from '../../platform/deadline.ts';
import type { Member } from '../live/loaded-session.ts';
import { isTouch, pathsOf } from './entries.ts';
import { type Page, pathKey } from './pages.ts';
import { Rebuilt } from './parsed-log.ts';
import { parentOf, targets } from './targets.ts';

interface Leaf {
  member: Member;
  page: Page;
  activity?: Activity[];
}

const byTime = (a: Activity, b: Activity): number => a.at - b.at;

const concerns = (touch: Touch, path: string): boolean =>
  touch.kind === 'command'
    ? touch.effects.reads.includes(path) || touch.effects.targets.some((target) => targets(target, path))
    : touch.path === path;

class Index {
  readonly leaves: Leaf[];
  /** The oldest first. Their keys are entered only once a question reaches back that far. */
  readonly #unlisted: Leaf[];
  readonly #leavesByKey = new Map<string, Leaf[]>();
  readonly #touchesByPath = new Map<string, { touch: Touch; order: number }[]>();
  readonly #keys = new Map<string, string>();

  constructor(members: Member[]) {
    this.leaves = members.flatMap((member) => member.ledger.pages.map((page) => ({ member, page })));
    this.#unlisted = this.leaves.toSorted((a, b) => a.page.to - b.page.to);
  }

  read(leaf: Leaf): Activity[] {
    if (leaf.activity) return leaf.activity;
    checkDeadline();
    const { ledger, session, hostedSince } = leaf.member;
    leaf.activity = ledger.activityIn(leaf.page);
    for (const [order, touch] of leaf.activity.filter(isTouch).entries()) {
      // A call with no result is not running once its session is at rest, or has moved to another process.
      if (session.status !== 'busy') touch.endedAt ??= Math.max(touch.at, session.lastActiveAt);
      else if (touch.at < hostedSince) touch.endedAt ??= touch.at;
      const entry = { touch, order };
      for (const path of pathsOf(touch)) addTo(this.#touchesByPath, path, entry);
    }
    return leaf.activity;
  }

  touches(path: string, since: number): Touch[] {
    for (let leaf; (leaf = this.#unlisted.at(-1)) && leaf.page.to >= since; this.#unlisted.pop()) {
      for (const key of leaf.page.keys.split(' ')) addTo(this.#leavesByKey, key, leaf);
    }
    const found = new Set<{ touch: Touch; order: number }>();
    for (let place = path; place !== ''; place = parentOf(place)) {
      const key = this.#keys.get(place) ?? pathKey(place);
      this.#keys.set(place, key);
      for (const leaf of this.#leavesByKey.get(key) ?? []) if (leaf.page.to >= since) this.read(leaf);
      for (const entry of this.#touchesByPath.get(place) ?? []) {
        if ((entry.touch.endedAt ?? Infinity) >= since && concerns(entry.touch, path)) found.add(entry);
      }
    }
    return [...found].sort((a, b) => byTime(a.touch, b.touch) || a.order - b.order).map(({ touch }) => touch);
  }
}

export class History {
  #index?: Index;

  constructor(readonly members: Member[]) {}

  #ask<Answer>(question: (index: Index) => Answer): Answer {
    for (let rebuilds = 0; ; rebuilds++) {
      try {
        return question((this.#index ??= new Index(this.members)));
      } catch (error) {
        if (!(error instanceof Rebuilt) || rebuilds > this.members.length) throw error;
        this.#index = undefined;
      }
    }
  }

  activity(id: string): Activity[] {
    return this.#ask((index) =>
      index.leaves.flatMap((leaf) => (leaf.member.session.id === id ? index.read(leaf) : [])),
    ).sort(byTime);
  }

  touches(path: string, since: number): Touch[] {
    return this.#ask((index) => index.touches(path, since));
  }

  commandsBetween(from: number, to: number): Command[] {
    const overlaps = (one: Activity): one is Command =>
      one.kind === 'command' && one.at <= to && (one.endedAt ?? Infinity) >= from;
    return this.#ask((index) =>
      index.leaves
        .filter(({ page }) => page.from <= to && page.to >= from)
        .flatMap((leaf) => index.read(leaf).filter(overlaps)),
    ).sort(byTime);
  }
}
