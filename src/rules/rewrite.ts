import { type Finding } from '../model/finding.ts';
import { ask } from './offers/commands.ts';
import { commitAnew } from './offers/commit.ts';
import type { Facts, Rule } from './rule.ts';
import { describeCommit } from './stakes.ts';

function droppedCommits(facts: Facts): Finding | undefined {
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
}

/** The peer's files would stay as they are under a HEAD that has moved, and its next commit would undo the difference. */
function branchReset({ footprint, occupantsOf, peersAmong }: Facts): Finding | undefined {
  if (!footprint.resetsBranchOf) return undefined;
  const { branch, root } = footprint.resetsBranchOf;
  const atStake = [{ what: `${branch} in ${root}`, owners: peersAmong(occupantsOf(root)) }];
  const isHeld = atStake.some(({ owners }) => owners.length > 0);
  return isHeld
    ? { harm: { kind: 'resets-branch' }, atStake, offers: () => [ask('branch', atStake, branch)] }
    : undefined;
}

/** A command that drops a peer's commit, or moves a branch under the peer that has it checked out. */
export const rewrite: Rule = (facts) => droppedCommits(facts) ?? branchReset(facts);
