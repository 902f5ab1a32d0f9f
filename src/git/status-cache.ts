import type { Worktree } from '../model/worktree.ts';
import { cached } from '../platform/scope.ts';
import { earlyStatusOf } from './early-status.ts';
import { readStatus, type Status } from './status.ts';

const known = (): Map<string, Status> => cached('statuses', () => new Map());

/** The whole tree's status, if git need not be asked for it. Callers share the result and must not change it. */
export function knownStatus(worktree: Worktree): Status | undefined {
  const status = known().get(worktree.root) ?? earlyStatusOf(worktree);
  if (status) known().set(worktree.root, status);
  return status;
}

/**
 * The whole tree's status, read once in a request.
 * @param index the one that git is about to commit, in the first call of a git hook
 */
export function statusOf(worktree: Worktree, index?: string): Status {
  const status = knownStatus(worktree) ?? readStatus(worktree, [], { env: { GIT_INDEX_FILE: index } });
  known().set(worktree.root, status);
  return status;
}
