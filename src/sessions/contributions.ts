// Whether a session has a stake in the branch that a worktree is on.
import { join } from 'node:path';
import { worktreeAt, worktreeOf } from '../git/locate.ts';
import type { Command } from '../model/activity.ts';
import { subcommandOf } from '../model/git-words.ts';
import type { SessionId } from '../model/session.ts';
import { readText } from '../platform/disk.ts';
import { isSamePath, isWithin } from '../platform/paths.ts';
import type { Sessions } from './sessions.ts';

const COMMITS = new Set(['commit', 'merge', 'cherry-pick', 'revert', 'rebase', 'am']);
/** Our own commands that change the index, the files or this branch. `commit --branch` changes another. */
const OWN_WORK = /\belbowroom +(add|commit|discard|pull)\b(?![^\n;&|]* --(dry-run|help|branch)\b)/;
const NEW_BRANCH = /^(?:-[a-z]*?[bBcC]|--(?:create|force-create|orphan)=?)(.*)$/;

/** The branch that a git command makes, if it makes one. */
function branchMadeBy(args: string[]): string | undefined {
  const subcommand = subcommandOf(args);
  const words = args.slice(args.indexOf(subcommand) + 1);
  if (subcommand === 'branch') return words[0]?.startsWith('-') ? undefined : words[0];
  if (subcommand !== 'switch' && subcommand !== 'checkout') return undefined;
  const at = words.findIndex((word) => NEW_BRANCH.test(word));
  return at < 0 ? undefined : NEW_BRANCH.exec(words[at] ?? '')?.[1] || words[at + 1];
}

const branchAt = (root: string): string | undefined =>
  readText(join(worktreeAt(root)?.gitDir ?? root, 'HEAD'))?.match(/^ref: refs\/heads\/(.+)/)?.[1];

/**
 * Whether a session has written or committed in a worktree since then, or has made its branch there.
 * One that has only read has no stake.
 * @param branch the branch in question, where the worktree has already left it
 */
export function hasContributed(
  sessions: Sessions,
  id: SessionId,
  root: string,
  since = 0,
  branch = branchAt(root),
): boolean {
  const isHere = (path: string): boolean => isWithin(root, path) && isSamePath(worktreeOf(path)?.root ?? '', root);
  const claimsBranch = (args: string[]): boolean =>
    COMMITS.has(subcommandOf(args)) || (branch !== undefined && branchMadeBy(args) === branch);
  const contributes = ({ effects, text, cwd, failed }: Command): boolean =>
    effects.git.some(({ args, cwd: folder }) => claimsBranch(args) && isHere(folder)) ||
    (OWN_WORK.test(text) && isHere(effects.folders.at(-1) ?? cwd)) ||
    (!failed && effects.targets.some(({ path, how }) => how !== 'revert' && isHere(path)));

  if (!sessions.worksIn(id, root)) return false;
  for (const done of sessions.newestFirst(id, since)) {
    if (done.kind === 'edit' && done.endedAt !== undefined && isHere(done.path)) return true;
    if (done.kind === 'command' && done.endedAt !== undefined && contributes(done)) return true;
  }
  return false;
}
