// Footprints from what git tells its hooks, where there is no command line to read.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { branchNamedBy } from '../git/branches.ts';
import { listCommits, resolveCommit } from '../git/commits.ts';
import type { CommitRef, Footprint } from '../model/footprint.ts';
import type { Worktree } from '../model/worktree.ts';
import { readText } from '../platform/disk.ts';
import { droppedCommits, unkeptCommits } from './dropped-commits.ts';

type How = NonNullable<Footprint['drops']>['how'];

function dropping(worktree: Worktree, args: string[], how: How, commits: CommitRef[]): Footprint {
  return {
    intent: { kind: 'git', args, unknown: [], openEnded: false, cwd: worktree.root, env: {} },
    worktree,
    subcommand: args[0],
    ...(commits.length > 0 && { drops: { how, commits } }),
  };
}

/** Git writes a missing commit as zeros. */
const present = (hash?: string): string | undefined => (hash && /[^0]/.test(hash) ? hash : undefined);

/** For `pre-push`, whose rows are `<local ref> <local hash> <remote ref> <remote hash>`. */
export function pushFootprint(worktree: Worktree, stdinText: string): Footprint {
  const rows = stdinText.matchAll(/ ([0-9a-f]+) refs\/heads\/(\S+) ([0-9a-f]+)$/gm);
  const commits = [...rows].flatMap(([, local, branch, remote = '']) => {
    if (!present(remote)) return [];
    if (present(local)) return listCommits(worktree, [remote, `^${local}`]);
    return unkeptCommits(worktree, [remote], `refs/remotes/*/${branch}`);
  });
  return dropping(worktree, ['push'], 'push', commits);
}

/** Packing a ref and renaming it both delete the loose ref, naming its old value, and lose nothing. */
function onlyChangesStorage({ commonDir }: Worktree, ref: string, oldHash?: string): boolean {
  if (!present(oldHash)) return false;
  const isPacked = readText(join(commonDir, 'packed-refs'))?.includes(`${oldHash} ${ref}\n`);
  return isPacked || existsSync(join(commonDir, 'logs/refs/.tmp-renamed-log'));
}

/** For `reference-transaction`. Without `oldHash` the ref's present value counts; without `newHash` it is deleted. */
export function refMoveFootprint(worktree: Worktree, ref: string, oldHash?: string, newHash?: string): Footprint {
  const branch = ref === 'HEAD' ? branchNamedBy(worktree, ref) : /^refs\/heads\/(.+)/.exec(ref)?.[1];
  const from = branch || ref === 'HEAD' ? (present(oldHash) ?? resolveCommit(worktree, ref)) : undefined;
  const to = present(newHash);
  let commits: CommitRef[] = [];
  if (from && to) commits = droppedCommits(worktree, branch, from, to);
  else if (from && !onlyChangesStorage(worktree, ref, oldHash)) commits = unkeptCommits(worktree, [from], ref);
  return dropping(worktree, to ? ['update-ref', ref, to] : ['update-ref', '-d', ref], 'branch', commits);
}
