// What git has of the files that were saved: the versions that they started from, and what was committed afterwards.
import { join } from 'node:path';
import { worktreesOf } from '../git/locate.ts';
import { readBlobs } from '../git/objects.ts';
import { fields, tryGit } from '../git/run.ts';
import { literal } from '../git/status.ts';
import { addTo } from '../model/lists.ts';
import type { Repository, Worktree } from '../model/worktree.ts';
import { shortPath } from '../platform/paths.ts';
import { ABSENT, type Content, contentOfBlob } from './content.ts';
import type { Snapshot } from './store.ts';

export interface Committed {
  baseOf(snapshot: Snapshot): Content;
  /** The file in HEAD, and in each commit since `time` that is still on a branch. */
  since(root: string | undefined, path: string, time: number): Content[];
  /** The hash in the index now, for a file that was saved from there. */
  inIndex(root: string | undefined, path: string): string | undefined;
}

interface Blob {
  mode: string;
  hash: string;
}

const MOST_COMMITS = 5000;

function treeOf(worktree: Worktree, commit: string, pathspecs: string[]): Map<string, Blob> | undefined {
  const output = tryGit(worktree, ['ls-tree', '-r', '-z', '--end-of-options', commit, ...pathspecs]);
  if (output === undefined) return undefined;
  const rows = fields(output).map((row) => /^(\d+) \w+ (\w+)\t(.*)$/s.exec(row) ?? []);
  return new Map(rows.map(([, mode = '', hash = '', name = '']) => [name, { mode, hash }]));
}

function commitsOf(worktree: Worktree, since: number, pathspecs: string[]): Map<string, (Blob & { at: number })[]> {
  const range = ['--branches', '--remotes', '--tags', 'HEAD', `--since=${new Date(since - 1000).toISOString()}`];
  const format = ['--format=%ct', '--raw', '-z', '--no-abbrev', '--no-renames', '--full-history', '--root'];
  const rows = fields(tryGit(worktree, ['log', `-${MOST_COMMITS}`, ...range, ...format, '--', ...pathspecs]) ?? '');
  const commits = new Map<string, (Blob & { at: number })[]>();
  for (let index = 0, at = 0; index < rows.length; index++) {
    const [, mode, hash = ''] = /^\n?:\d+ (\d+) \w+ (\w+) /.exec(rows[index] ?? '') ?? [];
    if (mode === undefined) at = Number(rows[index]) * 1000;
    else {
      const name = rows[++index] ?? '';
      addTo(commits, name, { mode, hash, at });
    }
  }
  return commits;
}

function indexOf(worktree: Worktree, pathspecs: string[]): Map<string, string> {
  const rows = fields(tryGit(worktree, ['ls-files', '--stage', '-z', '--', ...pathspecs]) ?? '');
  const entries = rows.map((row) => /^\d+ (\w+) \d\t(.*)$/s.exec(row) ?? []);
  return new Map(entries.map(([, hash = '', name = '']) => [name, hash]));
}

/** Every path is named on git's command line, so pass a few hundred files at most. */
export function readCommitted(repository: Repository, snapshots: Snapshot[]): Committed {
  const worktrees = worktreesOf(repository);
  // Any worktree can read the objects of one that has been removed.
  const [reader] = worktrees;
  const inside = snapshots.filter(({ root }) => root !== undefined);
  if (!reader || inside.length === 0) return { baseOf: () => ABSENT, since: () => [], inIndex: () => undefined };
  const names = new Set(inside.map(({ root, path }) => shortPath(root, path)));
  const pathspecs = [...names].map((name) => literal(reader, join(reader.root, name)));

  const trees = new Map<string, Map<string, Blob>>();
  const headKey = (root: string | undefined): string => `HEAD ${root}`;
  const keep = (key: string, tree: Map<string, Blob> | undefined): unknown =>
    tree && trees.set(key, new Map([...tree].filter(([name]) => names.has(name))));
  for (const head of new Set(inside.flatMap(({ head }) => head ?? []))) keep(head, treeOf(reader, head, pathspecs));
  for (const worktree of worktrees) keep(headKey(worktree.root), treeOf(worktree, 'HEAD', pathspecs));
  const oldest = inside.reduce((first, { at }) => Math.min(first, at), Date.now());
  const commits = commitsOf(reader, oldest, pathspecs);
  const withStaged = worktrees.filter((worktree) =>
    inside.some(({ root, staged }) => staged && root === worktree.root),
  );
  const indexes = new Map(withStaged.map((worktree) => [worktree.root, indexOf(worktree, pathspecs)]));

  const wanted = [...trees.values()].flatMap((tree) => [...tree.values()]);
  const later = [...names].flatMap((name) => commits.get(name) ?? []);
  const blobs = readBlobs(
    reader,
    [...wanted, ...later].map(({ hash }) => hash),
  );
  const contentOf = (blob: Blob | undefined): Content => {
    const bytes = blob && blobs.get(blob.hash);
    return blob && bytes ? contentOfBlob(blob.mode, bytes) : ABSENT;
  };

  return {
    inIndex: (root, path) => indexes.get(root ?? '')?.get(shortPath(root, path)),
    baseOf({ root, head, path }) {
      // `git gc` may have removed a commit that was amended since.
      const tree = head === undefined ? undefined : (trees.get(head) ?? trees.get(headKey(root)));
      return contentOf(tree?.get(shortPath(root, path)));
    },
    since(root, path, time) {
      const name = shortPath(root, path);
      const inHead = trees.get(headKey(root))?.get(name);
      const since = (commits.get(name) ?? []).filter(({ at }) => at > time - 1000);
      return [...(inHead ? [inHead] : []), ...since].map(contentOf);
    },
  };
}
