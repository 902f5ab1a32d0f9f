import { join } from 'node:path';
import type { Worktree } from '../model/worktree.ts';
import { readText } from '../platform/disk.ts';
import { worktreesOf } from './locate.ts';
import { tryGit } from './run.ts';

/** The hash of each matching ref, by its full name. */
export function listRefs(worktree: Worktree, patterns: string[]): Map<string, string> {
  const rows = tryGit(worktree, ['for-each-ref', '--format=%(refname) %(objectname)', ...patterns]) ?? '';
  return new Map([...rows.matchAll(/^(\S+) (\S+)$/gm)].map(([, name = '', hash = '']) => [name, hash]));
}

/** The branch that a spelling such as `@{-1}` or `@{upstream}` stands for. */
export const branchNamedBy = (worktree: Worktree, revision: string): string | undefined =>
  tryGit(worktree, ['rev-parse', '--quiet', '--verify', '--symbolic-full-name', '--end-of-options', revision])?.match(
    /^refs\/heads\/(.+)/,
  )?.[1];

export const isCheckedOut = ({ gitDir }: Worktree, branch: string): boolean =>
  readText(join(gitDir, 'HEAD')) === `ref: refs/heads/${branch}\n`;

/** The other worktree that has the branch checked out. */
export const worktreeHolding = (worktree: Worktree, branch: string): Worktree | undefined =>
  worktreesOf(worktree).find((other) => other.gitDir !== worktree.gitDir && isCheckedOut(other, branch));
