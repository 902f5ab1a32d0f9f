import { addWorktree } from './remedies.ts';
import type { Rule } from './rule.ts';

/** A move of HEAD to another branch, in a worktree where a peer has written or committed. */
export const branchSwitch: Rule = (situation) => {
  const { moves } = situation.footprint;
  const peers = moves ? situation.peersAmong(situation.contributors()) : [];
  if (!moves || peers.length === 0) return undefined;
  return {
    summary: `this moves the checkout to ${moves.to} under another session.`,
    atStake: peers.map((peer) => ({ what: `${moves.from ?? 'detached HEAD'} -> ${moves.to}`, owners: [peer] })),
    next: addWorktree(situation, moves),
  };
};
