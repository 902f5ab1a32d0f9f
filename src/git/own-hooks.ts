import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Worktree } from '../model/worktree.ts';
import { readText } from '../platform/disk.ts';

const BEFORE_COMMIT = ['pre-commit', 'prepare-commit-msg', 'commit-msg'];

/** False only where the dispatcher has found out that the repository has no hook of its own before a commit. */
export function mayRunOwnCommitHooks({ root, commonDir, stateDir }: Worktree): boolean {
  const named = readText(join(stateDir, 'own-hooks'))?.replace(/\n$/, '');
  const folder = named ? resolve(root, named) : join(commonDir, 'hooks');
  return named === undefined || BEFORE_COMMIT.some((name) => existsSync(join(folder, name)));
}
