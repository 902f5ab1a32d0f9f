import { shortPath } from '../platform/paths.ts';
import { ask } from './remedies.ts';
import type { Rule } from './rule.ts';

/** A write to a path that a peer has claimed. */
export const claimed: Rule = (situation) => {
  const { footprint, claimsOn, isForeign, peersAmong } = situation;
  const atStake = (footprint.writes ?? []).flatMap((path) =>
    claimsOn(path)
      .filter(({ session }) => isForeign([session]))
      .map(({ session, why, root }) => ({
        what: shortPath(root, path),
        path,
        owners: peersAmong([session]),
        quote: why,
      })),
  );
  if (atStake.length === 0) return undefined;
  return {
    summary: 'another session has claimed this path.',
    atStake,
    next: ask(situation, atStake, 'Work elsewhere, or ask:'),
  };
};
