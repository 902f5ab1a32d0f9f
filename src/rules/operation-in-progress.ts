import { addWorktree } from './remedies.ts';
import type { Rule } from './rule.ts';

/** A commit, continue or abort inside a merge, rebase or cherry-pick that a peer began. */
export const operationInProgress: Rule = (situation) => {
  const { footprint, starters, isForeign, peersAmong } = situation;
  if (!footprint.joins || !isForeign(starters())) return undefined;
  const { kind, startedAt } = footprint.joins;
  return {
    summary: `another session is in the middle of a ${kind} here.`,
    atStake: [{ what: `${kind} in progress`, owners: peersAmong(starters()), at: startedAt }],
    next: addWorktree(situation),
    destroys: footprint.discards !== undefined,
  };
};
