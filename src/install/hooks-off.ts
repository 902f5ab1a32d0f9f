import { gitHooksIn } from '../git/hooks/state.ts';
import { isGuarded, worktreesOf } from '../git/locate.ts';
import type { Repository } from '../model/worktree.ts';
import { type HooksOff, wordHooksOff } from '../wording/git-hooks.ts';
import { initAgain } from './registry.ts';

/** The worktrees of a guarded repository in which git's hooks do not reach the gates, each with why and the cure. */
export function whereHooksAreOff(repository: Repository): (HooksOff & { root: string })[] {
  if (!isGuarded(repository)) return [];
  return worktreesOf(repository)
    .map(gitHooksIn)
    .flatMap((state) =>
      state.fault ? { root: state.root, ...wordHooksOff(state, state.fault, initAgain(repository)) } : [],
    );
}
