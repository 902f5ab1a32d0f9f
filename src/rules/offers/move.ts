// The offers for a caller that cannot go on in this checkout: a worktree of its own.
import { dirname } from 'node:path';
import type { CommandOffer } from '../../model/finding.ts';
import type { BranchMove } from '../../model/footprint.ts';
import { shellWord } from '../../model/text.ts';
import type { Facts } from '../rule.ts';
import { elbowroom, git } from './commands.ts';

/** For the moves that `elbowroom move` does not make: to a commit, to an orphan branch, or resetting a branch. */
function addWorktree(facts: Facts, { to, how, startPoint }: BranchMove): CommandOffer {
  const { path, isInside } = facts.forOffers.worktreeFolder(to);
  const folder = shellWord(dirname(path));
  // Inside the checkout, the folder hides itself from `git add -A` and `git clean`.
  const hide = isInside ? `mkdir -p ${folder} && echo '*' >> ${folder}/.gitignore && ` : '';
  const args =
    how === 'reset'
      ? ['-B', to, path, ...(startPoint ? [startPoint] : [])]
      : ['--detach', path, how === 'detach' ? to : 'HEAD'];
  return { kind: 'worktree', commands: [hide + git(facts, ['worktree', 'add', ...args])] };
}

/** Without a destination, the worktree gets a new branch. */
export function moveAside(facts: Facts, destination?: BranchMove): CommandOffer {
  const move = destination ?? { how: 'create', to: facts.forOffers.freeBranch('aside') };
  if (move.how !== 'create' && move.how !== 'existing') return addWorktree(facts, move);
  const from = move.startPoint ? ['--from', move.startPoint] : [];
  return { kind: 'move', commands: [elbowroom(facts, ['move', move.to, ...from])] };
}

/** For `git stash && git switch x`, where the stash only clears the way. */
export function moveWithoutStash(facts: Facts): CommandOffer | undefined {
  const next = facts.forOffers.blockedSteps().rest.find(({ subcommand }) => !['stash', 'fetch'].includes(subcommand));
  const destination = next?.footprints.find(({ moves }) => moves)?.moves;
  return destination && moveAside(facts, destination);
}
