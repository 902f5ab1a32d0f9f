// Who is at work in a worktree, as the rules about branches, worktrees and locks need to know.
import { basename, dirname } from 'node:path';
import { worktreeAt, worktreeOf, worktreesOf, repositoryAt } from '../git/locate.ts';
import { listReleases } from '../journal/claims.ts';
import { subcommandOf } from '../model/git-words.ts';
import type { SessionId } from '../model/session.ts';
import type { Worktree } from '../model/worktree.ts';
import { allProcesses, ancestors, cwdOf } from '../platform/processes.ts';
import { type Relations } from '../sessions/caller/relations.ts';
import { hasContributed } from '../sessions/contributions.ts';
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

const writersIn = ({ ownership }: Context, worktree: Worktree | undefined): SessionId[] =>
  worktree ? ownership.inWorktree(worktree).flatMap(({ changes }) => changes.flatMap(({ owners }) => owners)) : [];

export function occupantsOf(context: Context, root: string): SessionId[] {
  const { sessions } = context;
  const present = sessions.all.filter(({ id, status }) => status !== 'ended' && sessions.worksIn(id, root));
  return [...new Set([...present.map(({ id }) => id), ...writersIn(context, worktreeAt(root))])];
}

/** The peers with uncommitted lines here, and the busy ones that have worked on this branch. An idle one is only told. */
export function branchHolders(context: Context, worktree: Worktree, { peersAmong }: Relations): SessionId[] {
  const { sessions } = context;
  const releases = listReleases(worktree);
  const holders = new Set(peersAmong(writersIn(context, worktree)));
  for (const { id } of sessions.all) {
    const [peer] = peersAmong([id]);
    const mayHold = peer && !holders.has(peer) && sessions.get(peer)?.status === 'busy';
    if (mayHold && hasContributed(sessions, id, worktree.root, releases.get(id))) holders.add(peer);
  }
  return [...holders];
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
    ({ pid, argv }) =>
      basename(argv[0] ?? '') === 'git' && !own.has(pid) && !NEVER_LOCKS.has(subcommandOf(argv.slice(1))),
  );
  // Where a process's folder cannot be read, a command in a log has to vouch for it.
  const here = gits.filter(({ pid }) => (cwdOf(pid) === undefined ? running.length > 0 : isHere(cwdOf(pid))));
  return here.map(({ pid }) => ({ pid, sessions: running.map(({ session }) => session) }));
}
