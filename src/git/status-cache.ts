// One decision reads a worktree's status once.
import type { Worktree } from '../model/worktree.ts';
import { pinned } from '../platform/scope.ts';
import { readStatus, type Status } from './status.ts';

type Source = (worktree: Worktree) => Status | undefined;

const cache = (): { byRoot: Map<string, Status>; source?: Source; meanwhile?: () => void } =>
  pinned('status', () => ({ byRoot: new Map() }));

/** Lets a gate hand over a status that git is reading already. */
export function takeStatusFrom(source: Source | undefined): void {
  cache().source = source;
}

/** Names work that is done before waiting for such a status, so that it runs beside git. */
export function beforeWaitingForStatus(work: () => void): void {
  cache().meanwhile = work;
}

/** The whole tree's status, if git need not be asked for it. Callers share the result and must not change it. */
export function knownStatus(worktree: Worktree): Status | undefined {
  const { byRoot, source, meanwhile } = cache();
  if (source && byRoot.size === 0) meanwhile?.();
  const status = byRoot.get(worktree.root) ?? source?.(worktree);
  if (status) byRoot.set(worktree.root, status);
  return status;
}

/** @param index the one that git is about to commit, in the first call of a git hook */
export function statusOf(worktree: Worktree, index?: string): Status {
  const status = knownStatus(worktree) ?? readStatus(worktree, [], { env: { GIT_INDEX_FILE: index } });
  cache().byRoot.set(worktree.root, status);
  return status;
}
