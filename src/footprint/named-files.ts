// A `git add` or `git commit` that names its files concerns only those and what is staged, however large the checkout.
import { isKnown, parseArguments } from '../git/arguments.ts';
import { resolveInvocation } from '../git/invocation.ts';
import type { Intent } from '../model/intent.ts';
import type { Worktree } from '../model/worktree.ts';
import { statOf } from '../platform/disk.ts';
import { isWithin } from '../platform/paths.ts';
import { add } from './git/add.ts';
import { commit } from './git/commit.ts';
import { plainPaths } from './git/pathspecs.ts';

const ONLY_READ = ['status', 'diff', 'log', 'show'];

function filesNamedBy(intent: Intent, { root }: Worktree): string[] | undefined {
  if (intent.kind === 'read') return [];
  const invocation = intent.kind === 'git' && !intent.openEnded ? resolveInvocation(intent) : undefined;
  if (invocation?.worktree.root !== root || invocation.env.GIT_INDEX_FILE) return undefined;
  const { subcommand, args } = invocation;
  if (ONLY_READ.includes(subcommand)) return [];
  if (subcommand !== 'add' && subcommand !== 'commit') return undefined;
  const given = parseArguments(args, { add, commit }[subcommand].options);
  if (!given || given.has('all', 'update', 'renormalize', 'pathspec-from-file')) return undefined;
  const paths = given.operands.every(isKnown) ? plainPaths(invocation, given.operands) : undefined;
  // A folder may hold bulk, which only a look at the whole tree tells apart.
  return paths?.every((path) => isWithin(root, path) && !statOf(path)?.isDirectory()) ? paths : undefined;
}

/** Undefined if the command could touch any other file than these and the staged ones. */
export function namedFiles(intents: Intent[], worktree: Worktree): string[] | undefined {
  const named = intents.map((intent) => filesNamedBy(intent, worktree));
  return named.every((paths) => paths !== undefined) ? named.flat() : undefined;
}
