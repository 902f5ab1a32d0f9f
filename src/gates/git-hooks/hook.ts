// What each git hook knows: where it runs, and which git command started it.
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { check } from '../../engine/check.ts';
import { type Context, openContext } from '../../engine/context.ts';
import { type Answer } from '../../engine/request.ts';
import { resolveInvocation } from '../../git/invocation.ts';
import { isGuarded, worktreeOf } from '../../git/locate.ts';
import type { Author } from '../../journal/authors.ts';
import { type Footprint } from '../../model/footprint.ts';
import { takesValue } from '../../model/git-words.ts';
import type { GitIntent } from '../../model/intent.ts';
import { shellCommand } from '../../model/text.ts';
import type { Worktree } from '../../model/worktree.ts';
import { realPath } from '../../platform/paths.ts';
import { ancestors } from '../../platform/processes.ts';
import { currentScope } from '../../platform/scope.ts';
import { callersOf } from '../../sessions/caller/relations.ts';
import { gitIntent } from '../pre-checkout.ts';

export interface Hook {
  worktree: Worktree;
  /** The git process, where it can be seen. */
  pid?: number;
  intent: GitIntent;
  /** Empty where the git process cannot be seen. */
  subcommand: string;
  /** What follows the subcommand. */
  args: string[];
  command: string;
  /** Reading the logs is the costly part, so a hook with nothing to decide never asks. */
  context(): Context;
  /** Asks the engine, as the gate of that name. */
  check(gate: string, footprints: Footprint[], tooLate?: boolean): Answer;
}

const LOCATING = ['-C', '--git-dir', '--work-tree'];

/** Git has already followed these options, from a folder that a hook no longer knows. */
function withoutLocation([first, ...rest]: string[]): string[] {
  if (!first?.startsWith('-')) return first === undefined ? [] : [first, ...rest];
  const values = takesValue(first) ? rest.splice(0, 1) : [];
  return [...(LOCATING.includes(first.split('=')[0] ?? '') ? [] : [first, ...values]), ...withoutLocation(rest)];
}

export function openHook(): Hook | undefined {
  const worktree = worktreeOf(realPath('.'));
  if (!worktree || !isGuarded(worktree)) return undefined;
  const git = ancestors().find(({ argv }) => basename(argv[0] ?? '') === 'git');
  const words = withoutLocation(git?.argv.slice(1) ?? []);
  const intent = gitIntent(words, join(worktree.root, process.env.GIT_PREFIX ?? ''));
  delete intent.env.GIT_DIR;
  delete intent.env.GIT_WORK_TREE;
  if (intent.env.GIT_INDEX_FILE) intent.env.GIT_INDEX_FILE = realPath(intent.env.GIT_INDEX_FILE);
  const { subcommand = '', args = [] } = (words.length > 0 && resolveInvocation(intent)) || {};
  const request = {
    ...currentScope(),
    cwd: worktree.root,
    command: shellCommand(['git', ...words]),
    caller: { words },
  };
  return {
    worktree,
    pid: git?.pid,
    intent,
    subcommand,
    args,
    command: request.command,
    context: () => openContext(request.cwd, request.caller),
    check: (gate, footprints, tooLate) => check({ ...request, gate, footprints, tooLate }),
  };
}

export const asAuthor = ({ caller }: Context): Author => ({ sessions: callersOf(caller), at: Date.now() });

export const readInput = (): string => readFileSync(0, 'utf8');

export const PASSED: Answer = { refused: false };
