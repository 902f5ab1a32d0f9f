// Who is at work in a worktree, as the rules about branches, worktrees and locks need to know.
import { basename, dirname } from 'node:path';
import { worktreeAt, worktreeOf, worktreesOf, repositoryAt } from '../git/locate.ts';
import type { Activity } from '../model/activity.ts';
import type { SessionId } from '../model/session.ts';
import type { Worktree } from '../model/worktree.ts';
import { isWithin } from '../store/paths.ts';
import { allProcesses, ancestors, cwdOf } from '../store/processes.ts';
import type { Context } from './context.ts';

const COMMITS = new Set(['commit', 'merge', 'cherry-pick', 'revert', 'rebase', 'am']);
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

/** @param isPeer spares reading the history of sessions that do not matter */
export function contributorsTo(
  context: Context,
  worktree: Worktree,
  isPeer: (id: SessionId) => boolean,
  releases: Map<SessionId, number>,
): SessionId[] {
  const { sessions } = context;
  const isHere = (path: string): boolean => isWithin(worktree.root, path) && worktreeOf(path)?.root === worktree.root;
  const contributes = (activity: Activity): boolean => {
    if (activity.at < (releases.get(activity.session) ?? 0)) return false;
    if (activity.kind === 'edit') return activity.endedAt !== undefined && isHere(activity.path);
    if (activity.kind !== 'command' || activity.failed || activity.endedAt === undefined) return false;
    const commits = activity.effects.git.some(({ args, cwd }) => args.some((word) => COMMITS.has(word)) && isHere(cwd));
    return commits || (/\belbowroom commit\b/.test(activity.text) && isHere(activity.cwd));
  };
  const writers = new Set(writersIn(context, worktree));
  const others = sessions.all.filter(
    ({ id }) =>
      !writers.has(id) && isPeer(id) && sessions.worksIn(id, worktree.root) && sessions.activity(id).some(contributes),
  );
  return [...writers, ...others.map(({ id }) => id)];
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
      basename(argv[0] ?? '') === 'git' && !own.has(pid) && !argv.slice(1, 2).some((word) => NEVER_LOCKS.has(word)),
  );
  // Where a process's folder cannot be read, a command in a log has to vouch for it.
  const here = gits.filter(({ pid }) => (cwdOf(pid) === undefined ? running.length > 0 : isHere(cwdOf(pid))));
  return here.map(({ pid }) => ({ pid, sessions: running.map(({ session }) => session) }));
}
