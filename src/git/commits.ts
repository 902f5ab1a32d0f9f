import type { CommitRef } from '../model/footprint.ts';
import type { Worktree } from '../model/worktree.ts';
import { tryGit } from './run.ts';

/** Far more than any live session has made. */
const MOST_COMMITS = 1000;

/** Newest first. Empty if a revision does not exist. */
export function listCommits(worktree: Worktree, revListArgs: string[]): CommitRef[] {
  const flags = ['--no-commit-header', '--format=%H %s', `--max-count=${MOST_COMMITS}`];
  const output = tryGit(worktree, ['rev-list', ...flags, ...revListArgs, '--']) ?? '';
  return [...output.matchAll(/^([0-9a-f]{40,64}) ([^\n]*)/gm)].map(([, hash = '', subject = '']) => ({
    hash,
    subject,
  }));
}

export const resolveCommit = (worktree: Worktree, revision: string): string | undefined =>
  // A suffix would become part of the text that `:/text` searches for.
  tryGit(worktree, [
    'rev-parse',
    '--quiet',
    '--verify',
    '--end-of-options',
    revision.startsWith(':/') ? revision : `${revision}^{commit}`,
  ])?.match(/^[0-9a-f]+/)?.[0];
