import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Worktree } from '../model/worktree.ts';
import { readText } from '../platform/disk.ts';
import { stubIn } from './hooks/stub.ts';

/** For the git commands of an own-work command, which has judged itself: only the repository's own hooks run. */
export const CHECKED = { ELBOWROOM_CHECKED: '1' };

/** False only where our hook files are in use, and the repository has no hook of its own before a commit. */
export function mayRunOwnCommitHooks({ root, commonDir, stateDir }: Worktree): boolean {
  const named = readText(join(stateDir, 'own-hooks'))?.replace(/\n$/, '');
  const folder = named ? resolve(root, named) : join(commonDir, 'hooks');
  const preCommit = readText(join(folder, 'pre-commit'));
  const isOursAlone = named === undefined ? stubIn(preCommit)?.additions === '' : preCommit === undefined;
  return !isOursAlone || ['prepare-commit-msg', 'commit-msg'].some((name) => existsSync(join(folder, name)));
}
