import type { NextStep, Stake } from '../model/verdict.ts';
import { ask, git } from './remedies.ts';
import type { Rule, Situation } from './rule.ts';
import { describeCommit } from './stakes.ts';

function useOwnEntry(situation: Situation, atStake: Stake[], deletes: boolean): NextStep {
  const own = situation.footprint.stash?.list.find((entry) => situation.isOwn(situation.authorsOf(entry)));
  if (!own)
    return ask(
      situation,
      atStake,
      'You have no stash entry here. Leave this one, or ask:',
      'Do you still need your stash entry?',
    );
  // `drop` refuses a hash, and `apply --index` would unstage a peer's files.
  return deletes
    ? { advice: 'Drop your own entry:', commands: [git(situation, ['stash', 'drop', `stash@{${own.position}}`])] }
    : { advice: 'Apply your own entry:', commands: [git(situation, ['stash', 'apply', own.hash])] };
}

/** A pop, apply, drop or clear of another session's stash entry. All worktrees share one stash. */
export const foreignStash: Rule = (situation) => {
  const { footprint, authorsOf, isForeign, peersAmong } = situation;
  const foreign = footprint.stash?.entries.filter((entry) => isForeign(authorsOf(entry))) ?? [];
  if (foreign.length === 0) return undefined;
  const deletes = footprint.stash?.how === 'drop' || footprint.stash?.how === 'clear';
  const atStake = foreign.map((entry) => ({
    what: `stash@{${entry.position}} ${describeCommit(entry)}`,
    owners: peersAmong(authorsOf(entry)),
  }));
  return {
    summary: `this ${deletes ? 'deletes' : 'takes'} another session's stash entry.`,
    atStake,
    next: useOwnEntry(situation, atStake, deletes),
    destroys: deletes,
  };
};
