import { reportLosses } from '../notices/losses.ts';
import type { WovenFile } from '../ownership/ownership.ts';
import type { Context } from './context.ts';
import { keep } from './keep.ts';

/** Journals whose each change is while the evidence lasts, saves what it sees, and tells whoever has lost work. */
export function observeWorktree(context: Context, cause: 'seen' | 'before-hooks' = 'seen'): WovenFile[] {
  const { worktree, ownership, config, sessions } = context;
  if (!worktree) return [];
  const files = ownership.inWorktree(worktree);
  keep(
    context,
    files.filter(({ dirty }) => dirty),
    { kind: cause },
  );
  reportLosses(worktree, config, sessions, files);
  return files;
}
