// A repository's own hooks can erase work, as a failing lint-staged does, though the command names no file.
import { worktreeOf } from '../git/locate.ts';
import type { Command } from '../model/activity.ts';
import { subcommandOf } from '../model/git-words.ts';
import { statOf } from '../platform/disk.ts';
import type { Sessions } from '../sessions/sessions.ts';

const RUNS_HOOKS = /^(am|cherry-pick|commit|merge|pull|push|rebase|revert)$/;
/** How far a log's times and the file system's may disagree. */
const SLACK = 20;

/** The command that was running the worktree's hooks when this file last changed, if only one session ran any. */
export function hookRunnerOf(sessions: Sessions, path: string): Command | undefined {
  const changedAt = statOf(path)?.ctimeMs;
  const root = worktreeOf(path)?.root;
  if (changedAt === undefined || root === undefined) return undefined;
  const isHere = (folder: string): boolean => worktreeOf(folder)?.root === root;
  const runsHooks = ({ effects, text, cwd }: Command): boolean =>
    effects.git.some((git) => RUNS_HOOKS.test(subcommandOf(git.args)) && isHere(git.cwd)) ||
    (/\belbowroom commit\b/.test(text) && isHere(cwd));
  const running = sessions.commandsBetween(changedAt - SLACK, changedAt + SLACK).filter(runsHooks);
  return running.every(({ session }) => session === running[0]?.session) ? running.at(-1) : undefined;
}
