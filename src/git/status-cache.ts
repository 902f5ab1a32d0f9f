import type { Worktree } from '../model/worktree.ts';
import { readStatus, startStatus, type Status } from './status.ts';

const known = new Map<string, Status>();

/** The whole tree's status, read once until it is forgotten. Callers share the result and must not change it. */
export function statusOf(worktree: Worktree): Status {
  const status = known.get(worktree.root) ?? readStatus(worktree);
  known.set(worktree.root, status);
  return status;
}

/** The status, if it has been read already. */
export const knownStatus = (worktree: Worktree): Status | undefined => known.get(worktree.root);

/** @param index the one that git is about to commit, in a git hook */
export async function prefetchStatus(worktree: Worktree, index?: string): Promise<Status> {
  const status = await startStatus(worktree, { GIT_INDEX_FILE: index });
  known.set(worktree.root, status);
  return status;
}

/** A process that outlives one decision calls this before each new look. */
export function forgetStatus(): void {
  known.clear();
}
