import type { StashEntry } from '../model/footprint.ts';
import type { Worktree } from '../model/worktree.ts';
import { readReflog } from './reflog.ts';

/** Newest first, as `git stash list` shows them. */
export const listStash = (worktree: Worktree): StashEntry[] =>
  readReflog(worktree, 'refs/stash').map(({ hash, message }, position) => ({ hash, subject: message, position }));
