import { reportLosses } from '../alerts/losses.ts';
import { statusOf } from '../git/status-cache.ts';
import { readLook } from '../journal/versions.ts';
import type { Worktree } from '../model/worktree.ts';
import { CLOCK_SLACK } from '../ownership/replay/adopt.ts';
import { statOf } from '../platform/disk.ts';
import type { Context } from './context.ts';
import { hasWork, keep } from './keep.ts';

/** Journals whose each change is while the evidence lasts, saves what it sees, and tells whoever has lost work. */
export function observeWorktree(context: Context, cause: 'seen' | 'before-hooks' = 'seen'): void {
  const { worktree, ownership, config, sessions } = context;
  if (!worktree) return;
  const files = ownership.inWorktree(worktree);
  keep(
    context,
    files.filter(({ dirty }) => dirty),
    { kind: cause },
  );
  reportLosses(worktree, config, sessions, files);
}

/** The same for the files that have changed since the last look, so that its cost does not grow with the others. */
export function observeNews(context: Context, worktree: Worktree): void {
  const since = readLook(worktree)?.at;
  if (!since) return observeWorktree(context);
  const paths = statusOf(worktree).files.map(({ path }) => path);
  const news = paths.filter((path) => (statOf(path)?.ctimeMs ?? Infinity) >= since - CLOCK_SLACK);
  keep(context, context.ownership.ofAll(news), { kind: 'seen' });
}

/** The same for just the files that a tool call has written. The repository's own hooks can erase them a moment later. */
export function observeWritten(context: Context, paths: string[]): void {
  const { worktree, ownership, config, sessions } = context;
  const files = ownership.ofAll(paths);
  keep(context, files.filter(hasWork), { kind: 'seen' });
  if (worktree) reportLosses(worktree, config, sessions, files);
}
