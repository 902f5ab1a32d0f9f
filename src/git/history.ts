import { join } from 'node:path';
import type { CommitRef, FileVersion } from '../model/footprint.ts';
import type { Worktree } from '../model/worktree.ts';
import { fields, git, tryGit } from './run.ts';
import { literal } from './status.ts';

export interface CommitFacts extends CommitRef {
  /** When it was committed, rounded down to the second. */
  at: number;
  parents: string[];
}

export interface FileRevision {
  commit: CommitFacts;
  path: string;
  before?: string;
  after?: string;
}

const FORMAT = '--format=%H %ct %P%x01%s';
/** A longer list of paths is filtered here, and not on git's command line. */
export const MOST_NAMED = 200;
const RECENT = ['-50', '--since=7.days'];

export const isNullHash = (hash: string): boolean => /^0+$/.test(hash);
const blobOrNone = (hash = '0'): string | undefined => (isNullHash(hash) ? undefined : hash);

function parseCommit(row: string): CommitFacts {
  const [facts = '', subject = ''] = row.split('\x01');
  const [hash = '', seconds, ...parents] = facts.trim().split(' ');
  return { hash, subject, at: Number(seconds) * 1000, parents };
}

export function describeCommits(worktree: Worktree, hashes: string[]): CommitFacts[] {
  if (hashes.length === 0) return [];
  const output = tryGit(worktree, ['log', '-z', '--no-walk=unsorted', FORMAT, '--stdin'], { input: hashes.join('\n') });
  return fields(output ?? '').map(parseCommit);
}

export const recentCommits = (worktree: Worktree): string[] =>
  tryGit(worktree, ['rev-list', ...RECENT, 'HEAD', '--'])?.match(/\w+/g) ?? [];

/** What the last fifty commits that touch these files did to them, newest first. */
export function recentRevisions(worktree: Worktree, paths: string[], range = ['HEAD']): FileRevision[] {
  const pathspecs = paths.length > MOST_NAMED ? [] : paths.map((path) => literal(worktree, path));
  // --no-follow: log.follow would chase renames. --root: log.showRoot may be off.
  const flags = ['-z', ...RECENT, '--raw', '--no-abbrev', '--no-renames', '--no-follow', '--root'];
  const rows = fields(tryGit(worktree, ['log', ...flags, FORMAT, ...range, '--', ...pathspecs]) ?? '');
  const wanted = new Set(paths);
  const revisions: FileRevision[] = [];
  let commit: CommitFacts | undefined;
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index]?.trimStart() ?? '';
    if (!row.startsWith(':')) commit = parseCommit(row);
    else if (commit) {
      const [, , before, after] = row.split(' ');
      const path = join(worktree.root, rows[++index] ?? '');
      if (wanted.has(path)) revisions.push({ commit, path, before: blobOrNone(before), after: blobOrNone(after) });
    }
  }
  return revisions;
}

/** The files in which `to` differs from `from`, or from nothing, each as `to` has it. */
export function changedBetween(worktree: Worktree, from: string | undefined, to: string): FileVersion[] {
  const range = from ? [from, to] : ['--root', '--no-commit-id', to];
  const rows = fields(git(worktree, ['diff-tree', '-r', '-z', '--no-renames', '--ignore-submodules', ...range]));
  return rows.flatMap((row, index): FileVersion[] => {
    if (index % 2 === 1) return [];
    const hash = blobOrNone(row.split(' ')[3]);
    return [
      { path: join(worktree.root, rows[index + 1] ?? ''), version: hash ? { kind: 'blob', hash } : { kind: 'absent' } },
    ];
  });
}

export function branchesWith(worktree: Worktree, hash: string): string[] {
  const output = tryGit(worktree, ['for-each-ref', '--format=%(refname)', `--contains=${hash}`, 'refs/heads']);
  return output?.split('\n').filter(Boolean) ?? [];
}
