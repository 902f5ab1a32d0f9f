import { commitOwnLines } from './offers/commit.ts';
import { moveAside } from './offers/move.ts';
import type { Rule } from './rule.ts';

/** A move of HEAD off a branch that a peer holds in this worktree. */
export const branchSwitch: Rule = (facts) => {
  const { moves } = facts.footprint;
  const peers = moves ? facts.branchHolders() : [];
  if (!moves || peers.length === 0) return undefined;
  return {
    harm: { kind: 'moves-checkout', to: moves.to },
    atStake: peers.map((peer) => ({ what: `${moves.from ?? 'detached HEAD'} -> ${moves.to}`, owners: [peer] })),
    offers: () => [commitOwnLines(facts) ?? moveAside(facts, moves)],
  };
};
