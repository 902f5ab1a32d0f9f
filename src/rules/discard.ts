import type { Offer } from '../model/finding.ts';
import { ask } from './offers/commands.ts';
import { discardOwn } from './offers/discard.ts';
import { moveAside, moveWithoutStash } from './offers/move.ts';
import { pullInPlace } from './offers/pull.ts';
import type { Rule } from './rule.ts';
import { aboutChanges } from './stakes.ts';

/** A reset, restore, clean, stash, abort or `rm` that takes a peer's changes off the disk. */
export const discard: Rule = (facts) => {
  const { discards } = facts.footprint;
  const lost = facts.peersDiscarded();
  if (!discards || lost.changes.length === 0) return undefined;
  const about = aboutChanges(facts, lost);
  const destroys = discards.how !== 'stash' && discards.how !== 'autostash';
  const offer = (): Offer => {
    if (discards.how === 'autostash') return pullInPlace(facts) ?? moveAside(facts);
    // Before a pull or a switch, a stash only clears the way.
    const purpose = destroys ? undefined : (pullInPlace(facts) ?? moveWithoutStash(facts));
    return purpose ?? discardOwn(facts, discards) ?? ask('files-to-discard', about.atStake);
  };
  return { harm: { kind: destroys ? 'destroys' : 'takes-off-disk' }, ...about, destroys, offers: () => [offer()] };
};
