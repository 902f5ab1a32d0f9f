// Works out the commit that a pull ends on, without touching any checkout.
import { join } from 'node:path';
import { fields } from '../../git/run.ts';
import { commitTree, describeCommit, signingFlags } from '../commit/commit-object.ts';
import { refusalFor, type UserGit } from '../git/user-git.ts';
import { Refusal } from '../refusal.ts';
import type { Upstream } from './upstream.ts';

export interface Integration {
  how: 'up-to-date' | 'fast-forward' | 'merge' | 'rebase';
  commit: string;
  /** Each commit that a rebase replayed, and what it became. */
  rewritten: [from: string, to: string][];
}

export type Strategy = 'merge' | 'rebase' | 'fast-forward-only';

function mergedTree(git: UserGit, ours: string, theirs: string, upstream: Upstream): string {
  const { status, stdout, stderr } = git.attempt([
    'merge-tree',
    '--write-tree',
    '-z',
    '--name-only',
    '--no-messages',
    ours,
    theirs,
  ]);
  const [tree, ...names] = fields(stdout.toString());
  if (!tree) throw refusalFor('merge-tree', stderr.toString());
  if (status === 0) return tree;
  const conflicts = names.map((name) => ({ path: join(git.worktree.root, name) }));
  throw new Refusal({ kind: 'conflict', with: upstream.name, conflicts });
}

function rebase(git: UserGit, head: string, upstream: Upstream): Integration {
  // Like git, this leaves out merges, and commits whose changes the upstream has.
  const flags = ['--reverse', '--topo-order', '--no-merges', '--right-only', '--cherry-pick'];
  const hashes = git
    .run(['rev-list', ...flags, `${upstream.hash}...${head}`, '--'])
    .split('\n')
    .filter(Boolean);
  const signing = signingFlags(git);
  const treeOf = (commit: string): string => git.run(['rev-parse', `${commit}^{tree}`]);
  const result: Integration = { how: 'rebase', commit: upstream.hash, rewritten: [] };
  for (const hash of hashes) {
    const { parents, author, message } = describeCommit(git, hash);
    const before = treeOf(result.commit);
    // `merge-tree` cannot be told the merge base before git 2.40. A commit on the same parent makes it that parent.
    const tree = mergedTree(git, commitTree(git, before, parents, message, []), hash, upstream);
    const wasEmpty = (): boolean => treeOf(hash) === treeOf(`${hash}^`);
    if (tree === before && !wasEmpty()) continue;
    result.commit = commitTree(git.with(author), tree, [result.commit], message, signing);
    result.rewritten.push([hash, result.commit]);
  }
  return result;
}

export function integrate(git: UserGit, head: string | undefined, upstream: Upstream, strategy: Strategy): Integration {
  if (!head) return { how: 'fast-forward', commit: upstream.hash, rewritten: [] };
  const base = git.ask(['merge-base', head, upstream.hash]);
  if (base === upstream.hash) return { how: 'up-to-date', commit: head, rewritten: [] };
  if (base === head) return { how: 'fast-forward', commit: upstream.hash, rewritten: [] };
  if (strategy === 'fast-forward-only') throw new Refusal({ kind: 'diverged' });
  if (strategy === 'rebase') return rebase(git, head, upstream);
  const tree = mergedTree(git, head, upstream.hash, upstream);
  const commit = commitTree(git, tree, [head, upstream.hash], `Merge ${upstream.description}`, signingFlags(git));
  return { how: 'merge', commit, rewritten: [] };
}
