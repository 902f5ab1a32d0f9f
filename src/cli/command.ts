import type { Command } from 'commander';
import { repositoryOf, worktreeOf } from '../git/locate.ts';
import { Failure } from '../model/failure.ts';
import type { Repository, Worktree } from '../model/worktree.ts';
import { realPath } from '../platform/paths.ts';

/** Each file in `commands` exports one of these. */
export type Register = (program: Command) => void;

const notInRepository = (): Failure =>
  new Failure('usage', `${process.cwd()} is not in a git worktree.`, ['Run this from inside a repository.']);

export function currentWorktree(): Worktree {
  const worktree = worktreeOf(realPath('.'));
  if (!worktree) throw notInRepository();
  return worktree;
}

export function currentRepository(): Repository {
  const repository = repositoryOf(realPath('.'));
  if (!repository) throw notInRepository();
  return repository;
}
