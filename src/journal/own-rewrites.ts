// Says that one of our own commands is rewriting a file, so that whoever looks at it meanwhile sees no loss or new author.
import { readRecord, writeRecord } from '../files/records.ts';
import { attempt } from '../files/write.ts';
import type { Worktree } from '../model/worktree.ts';
import { recordPath } from './versions.ts';

export interface OwnRewrite {
  at: number;
  until: number;
  /** The file from which lines are carried here. */
  from?: string;
}

export const readOwnRewrite = (worktree: Worktree | undefined, path: string): OwnRewrite | undefined =>
  readRecord<OwnRewrite>(recordPath(worktree, path, 'rewrite'));

export function writeOwnRewrite(worktree: Worktree | undefined, path: string, rewrite: OwnRewrite): void {
  attempt(() => writeRecord(recordPath(worktree, path, 'rewrite'), rewrite));
}
