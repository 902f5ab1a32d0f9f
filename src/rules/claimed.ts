import { shortPath } from '../platform/paths.ts';
import { ask } from './offers/commands.ts';
import type { Rule } from './rule.ts';

/** A write to a path that a peer has claimed. */
export const claimed: Rule = ({ footprint, claimsOn, isForeign, peersAmong }) => {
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
  return { harm: { kind: 'writes-claimed' }, atStake, offers: () => [ask('claim', atStake)] };
};
