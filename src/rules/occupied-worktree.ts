import { ask } from './remedies.ts';
import type { Rule } from './rule.ts';

/** The removal of a worktree that a peer works in. */
export const occupiedWorktree: Rule = (situation) => {
  const { footprint, occupantsOf, peersAmong } = situation;
  const atStake = (footprint.removesWorktrees ?? [])
    .map((root) => ({ what: root, path: root, owners: peersAmong(occupantsOf(root)) }))
    .filter(({ owners }) => owners.length > 0);
  if (atStake.length === 0) return undefined;
  return {
    summary: 'this removes a worktree that another session works in.',
    atStake,
    next: ask(situation, atStake, 'Leave it, or ask:'),
    destroys: true,
  };
};
