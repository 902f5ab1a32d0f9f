import { dirname } from 'node:path';
import type { Worktree } from '../model/worktree.ts';
import { hasRawBytes } from '../platform/file-names.ts';
import { pathIn } from '../platform/paths.ts';
import { splitOffBulk } from './bulk.ts';
import { fields, git, type GitOptions, startGit, tryGit } from './run.ts';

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
  /** Set where git was asked only about these paths, among which are all that are staged. */
  only?: string[];
}

/** Past this many paths, asking git about the whole tree is quicker than naming them. */
export const MOST_NAMED = 50;

const SUBMODULE = '160000';
const NO_MODE = '000000';
const MODES_AT = '1 .M N... '.length;
const MODE_WIDTH = `${NO_MODE} `.length;

function modeIn(row: string, column: number): string | undefined {
  const start = MODES_AT + column * MODE_WIDTH;
  return row.startsWith(NO_MODE, start) ? undefined : row.slice(start, start + MODE_WIDTH - 1);
}

const entry = (mode: string | undefined, hash: string): Entry | undefined => (mode ? { mode, hash } : undefined);

/** A row has modes, then hashes, then the name. All but the name have fixed widths, which spares splitting it. */
function parseTracked(root: string, row: string): DirtyFile {
  const unmerged = row[0] === 'u';
  // An unmerged file has three stages, of which ours is the second. Any other has HEAD, and then the index.
  const versions = unmerged ? 3 : 2;
  const firstHash = MODES_AT + (versions + 1) * MODE_WIDTH;
  const secondHash = row.indexOf(' ', firstHash) + 1;
  const hashWidth = secondHash - firstHash;
  const first = entry(modeIn(row, 0), row.slice(firstHash, secondHash - 1));
  // Most files have nothing staged, and one object then serves as both.
  const second = row[2] === '.' ? first : entry(modeIn(row, 1), row.slice(secondHash, secondHash + hashWidth - 1));
  return {
    path: pathIn(root, row.slice(firstHash + versions * hashWidth)),
    head: unmerged ? second : first,
    index: unmerged || row[3] === 'A' ? undefined : second,
    diskMode: modeIn(row, versions),
    staged: row[2] !== '.',
    unstaged: row[3] !== '.',
    untracked: false,
    unmerged,
  };
}

/** hooks/early-status has the same. */
function statusArguments(pathspecs: string[], untracked = true): string[] {
  const flags = ['--porcelain=v2', '-z', '--branch', '--no-ahead-behind', '--no-renames', '--ignore-submodules=all'];
  return ['status', ...flags, untracked ? '-uall' : '-uno', '--', ...pathspecs];
}

export function parseStatus(worktree: Worktree, at: number, output: string, isWholeTree = false): Status {
  const status: Omit<Status, 'files' | 'bulk'> = { at };
  const files: DirtyFile[] = [];
  const untracked: string[] = [];
  for (const row of fields(output)) {
    if (row[0] === '1' || row[0] === 'u') {
      const file = parseTracked(worktree.root, row);
      if (file.head?.mode !== SUBMODULE && file.index?.mode !== SUBMODULE) files.push(file);
    } else if (row[0] === '?' && !row.endsWith('/')) untracked.push(row.slice(2));
    else if (row.startsWith('# branch.oid ') && !row.endsWith('(initial)')) status.head = row.slice(13);
    else if (row.startsWith('# branch.head ') && !row.endsWith('(detached)')) status.branch = row.slice(14);
  }
  const { bulk, loose } = isWholeTree ? splitOffBulk(worktree, untracked) : { bulk: [], loose: untracked };
  // After `git rm --cached` a file is listed twice: as a staged deletion, and as untracked.
  const outOfIndex = new Map(files.filter(({ index }) => !index).map((file) => [file.path, file]));
  for (const path of loose.map((name) => pathIn(worktree.root, name))) {
    const listed = outOfIndex.get(path);
    if (listed) Object.assign(listed, { unstaged: true, untracked: true });
    else files.push({ path, staged: false, unstaged: true, untracked: true, unmerged: false });
  }
  return { ...status, files, bulk: bulk.map((name) => pathIn(worktree.root, name)) };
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

/** The status of these files and the staged ones. Undefined where they are too many to name, or none. */
export function readStatusAround(worktree: Worktree, named: string[]): Status | undefined {
  const staged = tryGit(worktree, ['diff-index', '--cached', '--name-only', '--no-renames', '-z', 'HEAD', '--']);
  const only = [...new Set([...named, ...fields(staged ?? '').map((name) => pathIn(worktree.root, name))])];
  if (staged === undefined || only.length === 0 || only.length > MOST_NAMED || only.some(hasRawBytes)) return undefined;
  const pathspecs = only.map((path) => literal(worktree, path));
  return { ...readStatus(worktree, pathspecs), only };
}

/** The whole tree's status, for a caller that has other work meanwhile. */
export async function startStatus(worktree: Worktree): Promise<Status> {
  const at = Date.now();
  return parseStatus(worktree, at, await startGit(worktree, statusArguments([])), true);
}

/**
 * A pathspec that means exactly this absolute path, and whatever lies below it. Node cannot pass an argument that is
 * not UTF-8, so for such a name it means the folder above.
 */
export const literal = (worktree: Worktree, path: string): string =>
  hasRawBytes(path) ? literal(worktree, dirname(path)) : `:(top,literal)${path.slice(worktree.root.length + 1)}`;
