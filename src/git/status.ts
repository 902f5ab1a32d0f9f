import { dirname } from 'node:path';
import type { Worktree } from '../model/worktree.ts';
import { hasRawBytes } from '../platform/file-names.ts';
import { splitOffBulk } from './bulk.ts';
import { fields, git, type GitOptions } from './run.ts';

export interface Entry {
  hash: string;
  mode: string;
}

/** A file that differs between HEAD, the index and the disk. */
export interface DirtyFile {
  /** Absolute. */
  path: string;
  head?: Entry;
  index?: Entry;
  /** Git's mode for what is on disk; absent if nothing is, and for untracked files. */
  diskMode?: string;
  staged: boolean;
  unstaged: boolean;
  untracked: boolean;
  unmerged: boolean;
}

export interface Status {
  /** A moment just before git looked. */
  at: number;
  /** Absent in an empty repository. */
  head?: string;
  /** Absent on a detached HEAD. */
  branch?: string;
  files: DirtyFile[];
  /** Folders of thousands of untracked files, which are left out of `files`. Only a look at the whole tree has any. */
  bulk: string[];
}

const SUBMODULE = '160000';
const entry = (mode = '', hash = ''): Entry | undefined => (mode === '000000' ? undefined : { mode, hash });

/** Git's paths are normal already, and `join` would spend a millisecond on every fifty. */
const pathIn = (root: string, name: string): string => `${root === '/' ? '' : root}/${name}`;

function parseTracked(root: string, row: string): DirtyFile {
  const unmerged = row[0] === 'u';
  const columns = row.split(' ');
  const path = pathIn(root, columns.slice(unmerged ? 10 : 8).join(' '));
  const head = unmerged ? entry(columns[4], columns[8]) : entry(columns[3], columns[6]);
  const index = unmerged || row[3] === 'A' ? undefined : entry(columns[4], columns[7]);
  const diskMode = entry(columns[unmerged ? 6 : 5])?.mode;
  return { path, head, index, diskMode, staged: row[2] !== '.', unstaged: row[3] !== '.', untracked: false, unmerged };
}

/** hooks/early-status has the same. */
function statusArguments(pathspecs: string[], untracked = true): string[] {
  const flags = ['--porcelain=v2', '-z', '--branch', '--no-ahead-behind', '--no-renames', '--ignore-submodules=all'];
  return ['status', ...flags, untracked ? '-uall' : '-uno', '--', ...pathspecs];
}

export function parseStatus(worktree: Worktree, at: number, output: string, isWholeTree = false): Status {
  const status: Omit<Status, 'files' | 'bulk'> = { at };
  const files = new Map<string, DirtyFile>();
  const untracked: string[] = [];
  for (const row of fields(output)) {
    if (row.startsWith('# branch.oid ') && !row.endsWith('(initial)')) status.head = row.slice(13);
    else if (row.startsWith('# branch.head ') && !row.endsWith('(detached)')) status.branch = row.slice(14);
    else if (row[0] === '1' || row[0] === 'u') {
      const file = parseTracked(worktree.root, row);
      if (![file.head?.mode, file.index?.mode].includes(SUBMODULE)) files.set(file.path, file);
    } else if (row[0] === '?' && !row.endsWith('/')) untracked.push(row.slice(2));
  }
  const { bulk, loose } = isWholeTree ? splitOffBulk(worktree, untracked) : { bulk: [], loose: untracked };
  for (const path of loose.map((name) => pathIn(worktree.root, name))) {
    // After `git rm --cached` a file is listed twice: as a staged deletion, and as untracked.
    files.set(path, { staged: false, unmerged: false, ...files.get(path), path, unstaged: true, untracked: true });
  }
  return { ...status, files: [...files.values()], bulk: bulk.map((name) => pathIn(worktree.root, name)) };
}

/** Leaves out ignored files, submodules and nested repositories. `pathspecs` are git's, and start at `options.cwd`. */
export function readStatus(
  worktree: Worktree,
  pathspecs: string[] = [],
  options: GitOptions & { untracked?: boolean } = {},
): Status {
  return parseStatus(
    worktree,
    Date.now(),
    git(worktree, statusArguments(pathspecs, options.untracked), options),
    pathspecs.length === 0,
  );
}

/**
 * A pathspec that means exactly this absolute path, and whatever lies below it. Node cannot pass an argument that is
 * not UTF-8, so for such a name it means the folder above.
 */
export const literal = (worktree: Worktree, path: string): string =>
  hasRawBytes(path) ? literal(worktree, dirname(path)) : `:(top,literal)${path.slice(worktree.root.length + 1)}`;
