// The last moment at which every uncommitted file of a worktree was saved. A gate need not read those that are older.
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { keyOf } from '../files/key.ts';
import { readRecord, writeRecord } from '../files/records.ts';
import { attempt } from '../files/write.ts';
import type { Repository, Worktree } from '../model/worktree.ts';
import { storeOf } from './store.ts';

const recordsOf = (repository: Repository): string => join(storeOf(repository), 'complete');
const recordOf = (worktree: Worktree): string => join(recordsOf(worktree), keyOf(worktree.root));

export const lastComplete = (worktree: Worktree): number => readRecord<{ at: number }>(recordOf(worktree))?.at ?? 0;

export function noteComplete(worktree: Worktree, at: number): void {
  // Where nothing has ever been saved, `uninstall` must find nothing to keep.
  if (existsSync(storeOf(worktree))) attempt(() => writeRecord(recordOf(worktree), { at }));
}

/** For when a file's only snapshot may have been pruned. */
export function forgetComplete(repository: Repository): void {
  attempt(() => rmSync(recordsOf(repository), { recursive: true, force: true }));
}
