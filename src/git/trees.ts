import { join } from 'node:path';
import type { Worktree } from '../model/worktree.ts';
import { fields, tryGit } from './run.ts';
import { type Entry, literal } from './status.ts';

/** Beyond this, listing the whole tree is quicker than matching each path, and the command line stays short. */
const MOST_PATHSPECS = 100;

/** What a commit has at these absolute paths, and perhaps at others. */
export function entriesAt(worktree: Worktree, commit: string, paths: string[]): Map<string, Entry> {
  if (paths.length === 0) return new Map();
  const pathspecs = paths.length > MOST_PATHSPECS ? [] : paths.map((path) => literal(worktree, path));
  const rows = fields(tryGit(worktree, ['ls-tree', '-r', '-z', '--full-tree', commit, '--', ...pathspecs]) ?? '');
  return new Map(
    rows.map((row) => {
      const tab = row.indexOf('\t');
      const [mode = '', , hash = ''] = row.slice(0, tab).split(' ');
      return [join(worktree.root, row.slice(tab + 1)), { mode, hash }];
    }),
  );
}
