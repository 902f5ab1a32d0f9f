import type { Offer } from '../model/finding.ts';
import { ask, git } from './offers/commands.ts';
import type { Facts, Rule } from './rule.ts';
import { describeStashEntry } from './stakes.ts';

export function useOwnEntry(facts: Facts, deletes: boolean): Offer | undefined {
  const own = facts.footprint.stash?.list.find((entry) => facts.isOwn(facts.authorsOf(entry)));
  if (!own) return undefined;
  // `drop` refuses a hash, and `apply --index` would unstage a peer's files.
  return deletes
    ? { kind: 'drop-stash', commands: [git(facts, ['stash', 'drop', `stash@{${own.position}}`])] }
    : { kind: 'apply-stash', commands: [git(facts, ['stash', 'apply', own.hash])] };
}

/** A pop, apply, drop or clear of another session's stash entry. All worktrees share one stash. */
export const foreignStash: Rule = (facts) => {
  const { footprint, authorsOf, isForeign, peersAmong } = facts;
  const foreign = footprint.stash?.entries.filter((entry) => isForeign(authorsOf(entry))) ?? [];
  if (foreign.length === 0) return undefined;
  const deletes = footprint.stash?.how === 'drop' || footprint.stash?.how === 'clear';
  const atStake = foreign.map((entry) => ({ what: describeStashEntry(entry), owners: peersAmong(authorsOf(entry)) }));
  return {
    harm: { kind: deletes ? 'deletes-stash' : 'takes-stash' },
    atStake,
    destroys: deletes,
    offers: () => [useOwnEntry(facts, deletes) ?? ask('stash', atStake)],
  };
};
