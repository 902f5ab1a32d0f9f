// Looks that decide nothing. They journal whose each change is while the evidence lasts, and save what they see.
import { reportLosses } from '../alerts/losses.ts';
import { statusOf } from '../git/status-cache.ts';
import type { Worktree } from '../model/worktree.ts';
import { statOf } from '../platform/disk.ts';
import { lastComplete, noteComplete } from '../snapshots/complete.ts';
import type { Context } from './context.ts';
import { hasWork, keep, keepPaths } from './keep.ts';

/** Some file systems keep times in steps of up to two seconds. */
const CLOCK_STEP = 2000;

/** Saves the files that have changed since all were last saved, so that its cost does not grow with the others. */
export function observeNews(context: Context, worktree: Worktree, kind: 'seen' | 'before-hooks' = 'seen'): void {
  const since = lastComplete(worktree) - CLOCK_STEP;
  const { at, files } = statusOf(worktree);
  const news = files.map(({ path }) => path).filter((path) => (statOf(path)?.ctimeMs ?? Infinity) >= since);
  const unsaved = keepPaths(context, news, (batch) => keep(context, batch, { kind })).flatMap((kept) => kept.unsaved);
  if (unsaved.every(({ why }) => why === 'too-large')) noteComplete(worktree, at);
}

/** Saves the caller's worktree. Unless a commit is waiting to run its hooks, it also tells whoever has lost work there. */
export function observeWorktree(context: Context, kind: 'seen' | 'before-hooks' = 'seen'): void {
  const { worktree, ownership, config, sessions } = context;
  if (!worktree) return;
  if (kind === 'before-hooks') return observeNews(context, worktree, kind);
  const files = ownership.inWorktree(worktree);
  keep(context, files.filter(hasWork), { kind });
  reportLosses(worktree, config, sessions, files);
}

/** The same for just the files that a tool call has written. The repository's own hooks can erase them a moment later. */
export function observeWritten(context: Context, paths: string[]): void {
  const { worktree, ownership, config, sessions } = context;
  const files = ownership.ofAll(paths);
  keep(context, files.filter(hasWork), { kind: 'seen' });
  if (worktree) reportLosses(worktree, config, sessions, files);
}
