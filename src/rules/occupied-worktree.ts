import { ask } from './offers/commands.ts';
import type { Rule } from './rule.ts';

/** The removal of a worktree that a peer works in. */
export const occupiedWorktree: Rule = ({ footprint, occupantsOf, peersAmong }) => {
  const atStake = (footprint.removesWorktrees ?? [])
    .map((root) => ({ what: root, path: root, owners: peersAmong(occupantsOf(root)) }))
    .filter(({ owners }) => owners.length > 0);
  if (atStake.length === 0) return undefined;
  return { harm: { kind: 'removes-worktree' }, atStake, destroys: true, offers: () => [ask('worktree', atStake)] };
};
