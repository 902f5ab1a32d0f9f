// Who is at work in a worktree, as the rules about branches, worktrees and locks need to know.
import { basename, dirname } from 'node:path';
import { worktreeAt, worktreeOf, worktreesOf, repositoryAt } from '../git/locate.ts';
import { listReleases } from '../journal/claims.ts';
import { subcommandOf } from '../model/git-words.ts';
import type { SessionId } from '../model/session.ts';
import type { Worktree } from '../model/worktree.ts';
import { mentions } from '../platform/command-line.ts';
import { allProcesses, ancestors, foldersOf, type ProcessInfo } from '../platform/processes.ts';
import { type Relations } from '../sessions/caller/relations.ts';
import { hasContributed } from '../sessions/contributions.ts';
import { MOST_ROWS } from '../wording/names.ts';
import type { Context } from './context.ts';

/** Git commands that can run for long without ever holding the index. */
const NEVER_LOCKS = new Set([
  'log',
  'show',
  'blame',
  'cat-file',
  'fsmonitor--daemon',
  'credential-cache--daemon',
  'daemon',
  'fetch',
  'push',
]);

/** Some systems give a command line only as one text, which cannot be split back into arguments. */
const mayLock = (git: ProcessInfo): boolean =>
  git.argv.length > 1
    ? !NEVER_LOCKS.has(subcommandOf(git.argv.slice(1)))
    : ![...NEVER_LOCKS].some((word) => mentions(git, word));

function writersIn({ ownership }: Context, worktree: Worktree | undefined): SessionId[] {
  const owners = (worktree ? ownership.inWorktree(worktree) : []).flatMap(({ changes }) =>
    changes.flatMap((change) => change.owners),
  );
  return [...new Set(owners)];
}

export function occupantsOf(context: Context, root: string): SessionId[] {
  const { sessions } = context;
  const present = sessions.all.filter(({ id, status }) => status !== 'ended' && sessions.worksIn(id, root));
  return [...new Set([...present.map(({ id }) => id), ...writersIn(context, worktreeAt(root))])];
}

/** The peers with uncommitted lines here, and the busy ones that have worked on this branch. An idle one is only told. */
export function branchHolders(context: Context, worktree: Worktree, { peersAmong }: Relations): SessionId[] {
  const { sessions } = context;
  const releases = listReleases(worktree);
  const peers = sessions.all.filter(({ id }) => peersAmong([id]).length > 0);
  const isBusy = (id: SessionId): boolean => sessions.holder(id)?.status === 'busy';
  const busy = peers.filter(({ id }) => isBusy(id) && hasContributed(sessions, id, worktree.root, releases.get(id)));
  const holders = peersAmong(busy.map(({ id }) => id));
  // With rows enough for the message, no file needs to be read.
  return peers.length === 0 || holders.length >= MOST_ROWS
    ? holders
    : peersAmong([...holders, ...writersIn(context, worktree)]);
}

export function lockHolders({ sessions }: Context, lock: string): { pid?: number; sessions: SessionId[] }[] {
  const gitDir = dirname(lock);
  const root = worktreesOf(repositoryAt(gitDir)).find((worktree) => worktree.gitDir === gitDir)?.root;
  const isHere = (folder: string | undefined): boolean => folder !== undefined && worktreeOf(folder)?.root === root;
  const running = sessions
    .commandsBetween(Date.now(), Date.now())
    .filter(({ endedAt, effects }) => !endedAt && effects.git.some(({ cwd }) => isHere(cwd)));
  const own = new Set(ancestors().map(({ pid }) => pid));
  const gits = allProcesses().filter(
    (one) => basename(one.argv[0] ?? '') === 'git' && !own.has(one.pid) && mayLock(one),
  );
  const folders = foldersOf(gits.map(({ pid }) => pid));
  // Where a process's folder cannot be read, a command in a log has to vouch for it.
  const here = gits.filter(({ pid }) => (folders.has(pid) ? isHere(folders.get(pid)) : running.length > 0));
  return here.map(({ pid }) => ({ pid, sessions: running.map(({ session }) => session) }));
}
