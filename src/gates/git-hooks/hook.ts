// What each git hook knows: where it runs, and which git command started it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { check } from '../../engine/check.ts';
import { type Context, openContext } from '../../engine/context.ts';
import type { Answer } from '../../engine/request.ts';
import { footprintsOf } from '../../footprint/footprints.ts';
import { resolveInvocation } from '../../git/invocation.ts';
import { isGuarded, worktreeOf } from '../../git/locate.ts';
import type { Author } from '../../journal/authors.ts';
import type { Footprint } from '../../model/footprint.ts';
import type { GitIntent } from '../../model/intent.ts';
import { shellCommand } from '../../model/text.ts';
import type { Worktree } from '../../model/worktree.ts';
import { realPath } from '../../platform/paths.ts';
import { currentScope, environment } from '../../platform/scope.ts';
import { callersOf } from '../../sessions/caller/relations.ts';
import { gitIntent } from '../pre-checkout.ts';
import { findGitCommand, type GitCommand } from './git-command.ts';

export interface Hook extends Pick<GitCommand, 'pid' | 'isWhole' | 'text'> {
  worktree: Worktree;
  intent: GitIntent;
  /** Empty where it cannot be told. */
  subcommand: string;
  /** Whether an argument of the subcommand matches a pattern, from its start. */
  hasArgument(pattern: string): boolean;
  /** What the command would touch. Nothing where its arguments are not known, and git's files must tell instead. */
  footprints(): Footprint[];
  /** Reading the logs is the costly part, so a hook with nothing to decide never asks. */
  context(): Context;
  /** Asks the engine, as the gate of that name. */
  check(gate: string, footprints: Footprint[], tooLate?: boolean): Answer;
}

export function openHook(): Hook | undefined {
  const worktree = worktreeOf(realPath('.'));
  // The first release's scripts do not know the variable.
  if (!worktree || !isGuarded(worktree) || environment().ELBOWROOM_CHECKED) return undefined;
  const { pid, words, isWhole, text, clues } = findGitCommand(worktree);
  const intent = gitIntent(words, join(worktree.root, environment().GIT_PREFIX ?? ''));
  delete intent.env.GIT_DIR;
  delete intent.env.GIT_WORK_TREE;
  if (intent.env.GIT_INDEX_FILE) intent.env.GIT_INDEX_FILE = realPath(intent.env.GIT_INDEX_FILE);
  const { subcommand = '', args = [] } = (words.length > 0 && resolveInvocation(intent)) || {};
  const command = isWhole || !text ? shellCommand(['git', ...words]) : `git${text}`;
  const request = { ...currentScope(), cwd: worktree.root, command, caller: { words: clues } };
  return {
    worktree,
    pid,
    isWhole,
    text,
    intent: { ...intent, openEnded: !isWhole },
    subcommand,
    hasArgument: (pattern) =>
      isWhole ? args.some((word) => new RegExp(`^(${pattern})`).test(word)) : new RegExp(` (${pattern})`).test(text),
    footprints: () => (isWhole ? footprintsOf([intent]) : []),
    context: () => openContext(request.cwd, request.caller),
    check: (gate, footprints, tooLate) => check({ ...request, gate, footprints, tooLate }),
  };
}

/** Whoever only goes on with a merge, rebase or pick has not started it. */
export const continues = (hook: Hook): boolean => hook.hasArgument('--con|--sk');

export const asAuthor = ({ caller }: Context): Author => ({ sessions: callersOf(caller), at: Date.now() });

export const readInput = (): string => readFileSync(0, 'utf8');

export const PASSED: Answer = { refused: false };
