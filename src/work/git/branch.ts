import { join } from 'node:path';
import { isCheckedOut } from '../../git/branches.ts';
import { worktreesOf } from '../../git/locate.ts';
import type { Worktree } from '../../model/worktree.ts';
import { readText } from '../../platform/disk.ts';
import { Refusal } from '../refusal.ts';
import type { UserGit } from './user-git.ts';

/** The full name of the branch that a rebase is at work on. HEAD is detached meanwhile. */
export const branchUnderRebase = ({ gitDir }: Worktree): string | undefined =>
  ['rebase-merge', 'rebase-apply']
    .map((folder) => readText(join(gitDir, folder, 'head-name'))?.trim())
    .find((name) => name?.startsWith('refs/'));

/** Where a branch stands, if it exists. Refuses a name that git would not take, and a branch that is checked out. */
export function tipOfFreeBranch(git: UserGit, branch: string): string | undefined {
  // Git would expand a name such as `@{-1}`.
  if (git.ask(['check-ref-format', '--branch', branch]) !== branch)
    throw new Refusal({ kind: 'bad-branch', word: branch });
  const holder = [git.worktree, ...worktreesOf(git.worktree)].find(
    (one) => isCheckedOut(one, branch) || branchUnderRebase(one) === `refs/heads/${branch}`,
  );
  if (holder) throw new Refusal({ kind: 'checked-out', branch, root: holder.root });
  return git.commitNamed(`refs/heads/${branch}`);
}

export function requireCommit(git: UserGit, revision: string): string {
  const commit = git.commitNamed(revision);
  if (!commit) throw new Refusal({ kind: 'unknown-revision', word: revision });
  return commit;
}
