import { moveAside } from './offers/move.ts';
import type { Rule } from './rule.ts';

/** A commit, continue or abort inside a merge, rebase or cherry-pick that a peer began. */
export const operationInProgress: Rule = (facts) => {
  const { footprint, starters, isForeign, peersAmong } = facts;
  if (!footprint.joins || !isForeign(starters())) return undefined;
  const { kind, startedAt } = footprint.joins;
  return {
    harm: { kind: 'joins-operation', operation: kind },
    atStake: [{ what: `${kind} in progress`, owners: peersAmong(starters()), at: startedAt }],
    destroys: footprint.discards !== undefined,
    offers: () => [moveAside(facts)],
  };
};
