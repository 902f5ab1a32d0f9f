import type { Worktree } from '../model/worktree.ts';
import { readStatus, type Status } from './status.ts';

const known = new Map<string, Status>();

/** The whole tree's status, read once until it is forgotten. Callers share the result and must not change it. */
export function statusOf(worktree: Worktree): Status {
  const status = known.get(worktree.root) ?? readStatus(worktree);
  known.set(worktree.root, status);
  return status;
}

/** The status, if it has been read already. */
export const knownStatus = (worktree: Worktree): Status | undefined => known.get(worktree.root);

/** For a git hook, which reads the status through the index that git is about to commit. */
export function rememberStatus(worktree: Worktree, status: Status): void {
  known.set(worktree.root, status);
}

/** A process that outlives one decision calls this before each new look. */
export function forgetStatus(): void {
  known.clear();
}
