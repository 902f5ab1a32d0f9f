import { ask, commitOwnLines } from './remedies.ts';
import type { Rule } from './rule.ts';
import { describeCommit } from './stakes.ts';

const NAMES = { amend: 'amend', reset: 'reset', rebase: 'rebase', branch: 'branch move', push: 'forced push' };

/** An amend, reset, rebase, forced branch move or forced push that drops a peer's commit. */
export const rewrite: Rule = (situation) => {
  const { footprint, authorsOf, isForeign, peersAmong, staysElsewhere } = situation;
  if (!footprint.drops) return undefined;
  const { how, commits } = footprint.drops;
  const dropped = commits.filter(
    (commit) => isForeign(authorsOf(commit)) && (how === 'push' || !staysElsewhere(commit)),
  );
  if (dropped.length === 0) return undefined;
  const atStake = dropped.map((commit) => ({ what: describeCommit(commit), owners: peersAmong(authorsOf(commit)) }));
  const question = `May I rewrite your commit ${dropped[0]?.hash.slice(0, 7)}?`;
  return {
    summary: `this ${NAMES[how]} drops a commit that another session made.`,
    atStake,
    next:
      (how === 'amend' ? commitOwnLines(situation, 'Make a new commit instead:') : undefined) ??
      ask(situation, atStake, 'Make your change as a new commit on top of it, or ask:', question),
    destroys: how === 'push',
  };
};
