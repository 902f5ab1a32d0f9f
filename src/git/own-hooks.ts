import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Worktree } from '../model/worktree.ts';
import { readText } from '../platform/disk.ts';
import { mayConfigure } from './environment.ts';
import { stubIn } from './hooks/stub.ts';

/** For the git commands of an own-work command, which has judged itself: only the repository's own hooks run. */
export const CHECKED = { ELBOWROOM_CHECKED: '1' };

const OTHER_HOOKS = /hookspath|\[\s*hook\s+"(?!elbowroom-)/i;

/** False only where the repository has no hook of its own before a commit. */
export function mayRunOwnCommitHooks(worktree: Worktree): boolean {
  const { root, commonDir, stateDir } = worktree;
  const named = readText(join(stateDir, 'own-hooks'))?.replace(/\n$/, '');
  const folder = named ? resolve(root, named) : join(commonDir, 'hooks');
  const preCommit = readText(join(folder, 'pre-commit'));
  const isOursAlone =
    preCommit === undefined
      ? named !== undefined || !mayConfigure(worktree, OTHER_HOOKS)
      : stubIn(preCommit)?.additions === '';
  return !isOursAlone || ['prepare-commit-msg', 'commit-msg'].some((name) => existsSync(join(folder, name)));
}
