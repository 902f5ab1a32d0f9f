import { join } from 'node:path';
import type { Worktree } from '../model/worktree.ts';
import { statOf } from '../platform/disk.ts';
import { fields, tryGit } from './run.ts';

export interface ReflogEntry {
  hash: string;
  /** Rounded down to the second. */
  at: number;
  message: string;
}

/** The latest moves of HEAD or of a ref given by its full name, newest first, from the second in which `since` lies. */
export function readReflog(worktree: Worktree, ref: string, since = 0): ReflogEntry[] {
  const log = statOf(join(ref === 'HEAD' ? worktree.gitDir : worktree.commonDir, 'logs', ref));
  const isReftable = statOf(join(worktree.commonDir, 'reftable'));
  if (!isReftable && (!log || log.mtimeMs < since - 1000)) return [];
  const output = tryGit(worktree, ['log', '-g', '-z', '-200', '--date=unix', '--format=%H %gd %gs', ref, '--']);
  return fields(output ?? '').flatMap((row) => {
    const [, hash = '', seconds, message = ''] = /^(\w+) \S*@\{(\d+)\} (.*)$/s.exec(row) ?? [];
    const at = Number(seconds) * 1000;
    return at > since - 1000 ? { hash, at, message } : [];
  });
}
