import { ask } from './offers/commands.ts';
import { commitAnew } from './offers/commit.ts';
import type { Rule } from './rule.ts';
import { describeCommit } from './stakes.ts';

/** An amend, reset, rebase, forced branch move or forced push that drops a peer's commit. */
export const rewrite: Rule = (facts) => {
  const { footprint, authorsOf, isForeign, peersAmong, staysElsewhere } = facts;
  if (!footprint.drops) return undefined;
  const { how, commits } = footprint.drops;
  const dropped = commits.filter(
    (commit) => isForeign(authorsOf(commit)) && (how === 'push' || !staysElsewhere(commit)),
  );
  if (dropped.length === 0) return undefined;
  const atStake = dropped.map((commit) => ({ what: describeCommit(commit), owners: peersAmong(authorsOf(commit)) }));
  return {
    harm: { kind: 'drops-commit', by: how },
    atStake,
    destroys: how === 'push',
    offers: () => [(how === 'amend' && commitAnew(facts)) || ask('commit', atStake, dropped[0]?.hash.slice(0, 7))],
  };
};
