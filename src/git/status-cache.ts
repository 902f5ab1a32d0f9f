// One decision reads a worktree's status once.
import type { Worktree } from '../model/worktree.ts';
import { statOf } from '../platform/disk.ts';
import { pathIn } from '../platform/paths.ts';
import { pinned } from '../platform/scope.ts';
import { readStatus, readStatusAround, type Status } from './status.ts';

type Source = (worktree: Worktree) => Status | undefined;

interface Cache {
  byRoot: Map<string, Status>;
  source?: Source;
  meanwhile?: () => void;
  named?: (worktree: Worktree) => string[] | undefined;
}

/** Some 30,000 files. With fewer, one look at all is quicker than two at some. hooks/early-status has the same. */
const LARGE_INDEX_BYTES = 3 * 1024 * 1024;

const cache = (): Cache => pinned('status', () => ({ byRoot: new Map() }));

/** Lets a gate hand over a status that git is reading already. */
export function takeStatusFrom(source: Source | undefined): void {
  cache().source = source;
}

/** Names work that is done before waiting for such a status, so that it runs beside git. */
export function beforeWaitingForStatus(work: () => void): void {
  cache().meanwhile = work;
}

/** Says that the command concerns only the files that `named` gives and the staged ones, if it gives any list. */
export function limitStatusTo(named: Cache['named']): void {
  cache().named = named;
}

/**
 * A status that covers the paths, or else the whole tree, if git need not be asked for it. Callers share the result and
 * must not change it.
 */
export function knownStatus(worktree: Worktree, paths?: string[]): Status | undefined {
  const { byRoot, source, meanwhile } = cache();
  if (source && byRoot.size === 0) meanwhile?.();
  const status = byRoot.get(worktree.root) ?? source?.(worktree);
  if (status) byRoot.set(worktree.root, status);
  const only = status?.only;
  return !only || paths?.every((path) => only.includes(path)) ? status : undefined;
}

function limitedStatus(worktree: Worktree): Status | undefined {
  const isLarge = (statOf(pathIn(worktree.gitDir, 'index'))?.size ?? 0) > LARGE_INDEX_BYTES;
  const named = isLarge && cache().named?.(worktree);
  return named ? readStatusAround(worktree, named) : undefined;
}

/**
 * The status of all that the command concerns, which is mostly the whole tree.
 * @param index the one that git is about to commit, in the first call of a git hook
 */
export function statusOf(worktree: Worktree, index?: string): Status {
  const status =
    knownStatus(worktree, []) ??
    limitedStatus(worktree) ??
    readStatus(worktree, [], { env: { GIT_INDEX_FILE: index } });
  cache().byRoot.set(worktree.root, status);
  return status;
}
