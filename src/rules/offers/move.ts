// The offers for a caller that cannot go on in this checkout: a worktree of its own.
import { dirname } from 'node:path';
import type { CommandOffer } from '../../model/finding.ts';
import type { BranchMove } from '../../model/footprint.ts';
import { shellWord } from '../../model/text.ts';
import type { Facts } from '../rule.ts';
import { elbowroom, git } from './commands.ts';

function worktreeArguments(path: string, { to, how, startPoint }: BranchMove): string[] {
  if (how === 'existing') return [path, to];
  if (how === 'detach' || how === 'orphan') return ['--detach', path, how === 'detach' ? to : 'HEAD'];
  return [how === 'reset' ? '-B' : '-b', to, path, ...(startPoint ? [startPoint] : [])];
}

function addWorktree(facts: Facts, move: BranchMove): CommandOffer {
  const { path, isInside } = facts.forOffers.worktreeFolder(move.to);
  const folder = shellWord(dirname(path));
  // Inside the checkout, the folder hides itself from `git add -A` and `git clean`.
  const hide = isInside ? `mkdir -p ${folder} && echo '*' >> ${folder}/.gitignore && ` : '';
  return { kind: 'worktree', commands: [hide + git(facts, ['worktree', 'add', ...worktreeArguments(path, move)])] };
}

/** Without a destination, the worktree gets a new branch. */
export function moveAside(facts: Facts, destination?: BranchMove): CommandOffer {
  const move = destination ?? { how: 'create', to: facts.forOffers.freeBranch('aside') };
  // `elbowroom move` takes a session's lines to a branch. It neither detaches HEAD nor resets a branch.
  if (facts.forOffers.isPerson || (move.how !== 'create' && move.how !== 'existing')) return addWorktree(facts, move);
  const from = move.startPoint ? ['--from', move.startPoint] : [];
  return { kind: 'move', commands: [elbowroom(facts, ['move', move.to, ...from])] };
}

/** For `git stash && git switch x`, where the stash only clears the way. */
export function moveWithoutStash(facts: Facts): CommandOffer | undefined {
  const next = facts.forOffers.blockedSteps().rest.find(({ subcommand }) => !['stash', 'fetch'].includes(subcommand));
  const destination = next?.footprints.find(({ moves }) => moves)?.moves;
  return destination && moveAside(facts, destination);
}
