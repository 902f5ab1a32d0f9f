import { readFirst } from './offers/read.ts';
import type { Rule } from './rule.ts';
import { aboutChanges } from './stakes.ts';

/** A write that drops a peer's lines which the writer has not been shown since they were written. */
export const doubleWrite: Rule = (facts) => {
  const changes = facts.unseen(facts.overwritten().filter(({ owners }) => facts.peersAmong(owners).length > 0));
  if (changes.length === 0) return undefined;
  return {
    harm: { kind: 'overwrites-unseen' },
    ...aboutChanges(facts, { changes }),
    destroys: true,
    offers: () => [readFirst(facts, changes)],
  };
};
