import { worktreeOf } from '../git/locate.ts';
import type { Activity } from '../model/activity.ts';
import { subcommandOf } from '../model/git-words.ts';
import type { SessionId } from '../model/session.ts';
import { isWithin } from '../platform/paths.ts';
import type { Sessions } from './sessions.ts';

const COMMITS = new Set(['commit', 'merge', 'cherry-pick', 'revert', 'rebase', 'am']);

/** Whether a session has written or committed in a worktree since then. One that has only read has no stake in its branch. */
export function hasContributed(sessions: Sessions, id: SessionId, root: string, since = 0): boolean {
  const isHere = (path: string): boolean => isWithin(root, path) && worktreeOf(path)?.root === root;
  const contributes = (done: Activity): boolean => {
    if (done.at < since || (done.kind !== 'edit' && done.kind !== 'command') || done.endedAt === undefined)
      return false;
    if (done.kind === 'edit') return isHere(done.path);
    const { targets, git } = done.effects;
    if (git.some(({ args, cwd }) => COMMITS.has(subcommandOf(args)) && isHere(cwd))) return true;
    if (/\belbowroom commit\b/.test(done.text) && isHere(done.cwd)) return true;
    return !done.failed && targets.some(({ path, how }) => how !== 'revert' && isHere(path));
  };
  return sessions.worksIn(id, root) && sessions.activity(id).some(contributes);
}
