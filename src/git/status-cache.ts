import type { Worktree } from '../model/worktree.ts';
import { readStatus, type Status } from './status.ts';

const known = new Map<string, Status>();

/** The whole tree's status, read once until it is forgotten. Callers share the result and must not change it. */
export function statusOf(worktree: Worktree): Status {
  const status = known.get(worktree.root) ?? readStatus(worktree);
  known.set(worktree.root, status);
  return status;
}

/** A process that outlives one decision calls this before each new look. */
export function forgetStatus(): void {
  known.clear();
}
