// The few paths that a session changed last. A refusal looks there first, and so seldom needs a page of the log.
import type { Touch } from '../../model/activity.ts';
import { changedPathsOf } from './entries.ts';

/** The latest first. A call that failed in the end may be among them. */
export type LastChanges = [path: string, at: number][];

const MOST_PATHS = 40;

export const latestOf = (changes: LastChanges): LastChanges => changes.sort((a, b) => b[1] - a[1]);

export function withChanges(earlier: LastChanges = [], touches: Touch[]): LastChanges {
  const times = new Map(earlier.toReversed());
  for (const touch of touches) {
    for (const path of changedPathsOf(touch)) times.set(path, Math.max(touch.at, times.get(path) ?? 0));
  }
  return latestOf([...times].reverse()).slice(0, MOST_PATHS);
}
