import { isCheckedOut } from '../git/branches.ts';
import { listCommits } from '../git/commits.ts';
import { readReflog } from '../git/reflog.ts';
import type { CommitRef } from '../model/footprint.ts';
import type { Worktree } from '../model/worktree.ts';

/** Reflog messages of a branch that took over commits made elsewhere. */
const INHERITED = /^(branch: |reset: |clone: |fetch|(merge|pull)\b.*: Fast-forward)/;

/** The commits of a range that no ref keeps, apart from the one that is going. `going` may be a glob. */
export function unkeptCommits(worktree: Worktree, range: string[], going?: string): CommitRef[] {
  const others = ['heads', 'tags', 'remotes'].flatMap((kind) => [
    ...(going ? [`--exclude=${going}`] : []),
    // A remote's HEAD only repeats one of its branches.
    '--exclude=refs/remotes/*/HEAD',
    `--glob=refs/${kind}/*`,
  ]);
  return listCommits(worktree, [...range, '--not', ...others]);
}

/**
 * The commits that a branch, or a detached HEAD, loses by moving from one commit to another.
 * Where nobody stands on the branch, those that it only inherited are not lost while another ref keeps them.
 */
export function droppedCommits(worktree: Worktree, branch: string | undefined, from: string, to?: string): CommitRef[] {
  if (from === to) return [];
  const range = to ? [from, `^${to}`] : [from];
  const leaving = listCommits(worktree, range);
  if (leaving.length === 0 || (branch && isCheckedOut(worktree, branch))) return leaving;
  const ref = branch && `refs/heads/${branch}`;
  const unkept = unkeptCommits(worktree, range, ref);
  if (!ref || unkept.length === leaving.length) return unkept;
  const madeHere = readReflog(worktree, ref).filter(({ message }) => !INHERITED.test(message));
  const lost = new Set([...unkept, ...madeHere].map(({ hash }) => hash));
  return leaving.filter(({ hash }) => lost.has(hash));
}
