// Notices branch switches that no hook has reported.
import { join } from 'node:path';
import { reportBranchMove } from './branch-moves.ts';
import type { Config } from '../config/config.ts';
import { worktreeOf } from '../git/locate.ts';
import { operationIn } from '../git/operation.ts';
import type { Status } from '../git/status.ts';
import type { SessionId } from '../model/session.ts';
import type { Worktree } from '../model/worktree.ts';
import { statOf } from '../platform/disk.ts';
import type { Sessions } from '../sessions/sessions.ts';

/** Time for `post-checkout`, which knows the caller, to speak first, and for a switch there and back to end. */
const GRACE = 600;
/** How far a log's times and the file system's may disagree. */
const SLACK = 100;

/** The session whose git command, or else whose only command, was running there. */
function moverAt(sessions: Sessions, root: string, at: number): SessionId | undefined {
  const isHere = (folder: string): boolean => worktreeOf(folder)?.root === root;
  const running = sessions.commandsBetween(at - SLACK, at + SLACK);
  const switches = (args: string[]): boolean =>
    args.some((word) => /^(checkout|switch|rebase|bisect|branch|symbolic-ref)$/.test(word));
  const named = running.findLast(({ effects }) => effects.git.some(({ args, cwd }) => switches(args) && isHere(cwd)));
  const scripts = running.filter(({ effects, background, cwd }) => effects.couldWrite && !background && isHere(cwd));
  return (named ?? (new Set(scripts.map(({ session }) => session)).size === 1 ? scripts[0] : undefined))?.session;
}

export class BranchFollower {
  private last?: { branch?: string };

  constructor(private readonly worktree: Worktree) {}

  /** Returns when to look again, if a move is waiting out its grace. */
  follow(config: Config, sessions: Sessions, { branch, head }: Status): number | undefined {
    const { root, gitDir } = this.worktree;
    // A rebase detaches HEAD on its way back to the same branch.
    if (operationIn(this.worktree)?.kind === 'rebase') return undefined;
    if (this.last && this.last.branch !== branch) {
      const at = statOf(join(gitDir, 'HEAD'))?.mtimeMs ?? 0;
      if (Math.abs(Date.now() - at) < GRACE) return at + GRACE;
      const to = branch ?? head?.slice(0, 7) ?? '';
      reportBranchMove(this.worktree, config, sessions, {
        from: this.last.branch,
        to,
        by: moverAt(sessions, root, at),
      });
    }
    this.last = { branch };
    return undefined;
  }
}
