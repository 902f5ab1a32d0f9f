import { isKnown, UNKNOWN_MARK } from '../../git/arguments.ts';
import { branchNamedBy, listRefs } from '../../git/branches.ts';
import type { BranchMove } from '../../model/footprint.ts';
import { type Tip, UNKNOWN_TIP } from '../projection.ts';
import type { FootprintParts } from '../parts.ts';
import type { Call, Subcommand } from './call.ts';
import { resetFiles } from './hard-reset.ts';
import { branchTip, droppedBetween, expectedTip, holderOf, switchTo, tipOf } from './revisions.ts';
import { recurseIntoSubmodules } from './submodule.ts';

export const SWITCH_OPTIONS = 'd|detach orphan= t|track=? guess ignore-other-worktrees';

export interface Destination extends Omit<BranchMove, 'from'> {
  tip: Tip;
  /** Where the branch was, if it is being reset. */
  replaces?: Tip;
}

/** `-` and `@{-1}` stand for an earlier branch. */
function spelledOut({ projection, worktree }: Call, word: string): string {
  const revision = word === '-' ? '@{-1}' : word;
  if (revision === '@{-1}' && projection.head.previous) return projection.head.previous;
  return /^@\{-\d+\}$/.test(revision) ? (branchNamedBy(worktree, revision) ?? revision) : revision;
}

/** The branch that the options ask to make, if any. */
export function newBranchName({ given }: Call): string | undefined {
  const named = given.value('create') ?? given.value('force-create') ?? given.value('orphan');
  const tracked = given.choice('track') === undefined ? undefined : given.operands[0];
  return named ?? tracked?.replace(/^(refs\/)?(remotes\/)?[^/]+\//, '');
}

export function newBranch(call: Call, to: string, start?: string): Destination | undefined {
  const startPoint = start && spelledOut(call, start);
  const tip = expectedTip(call, startPoint ?? 'HEAD');
  const replaces = branchTip(call, to);
  if (!tip || (replaces && !call.given.has('force-create'))) return undefined;
  const how = call.given.has('orphan') ? 'orphan' : replaces ? 'reset' : 'create';
  return { to, how, tip, replaces, startPoint: startPoint && isKnown(startPoint) ? startPoint : undefined };
}

/** A branch, a commit, or the one remote branch of that name. */
export function existingDestination(call: Call, word: string): Destination | undefined {
  const { given, worktree } = call;
  const to = spelledOut(call, word);
  const branch = given.has('detach') ? undefined : branchTip(call, to);
  if (branch) return { to, how: 'existing', tip: branch };
  const tip = tipOf(call, to);
  if (tip) return { to, how: 'detach', tip };
  if (given.choice('guess') === false || /[*?[]/.test(to)) return undefined;
  const remotes = [...listRefs(worktree, [`refs/remotes/*/${to}`])].filter(([ref]) => ref.endsWith(`/${to}`));
  return remotes[0] && { to, how: 'existing', tip: { base: remotes[0][1], fresh: 0 } };
}

/** A name that is nothing yet may be a branch that an earlier part of the command fetches. */
export const fetchedBranch = ({ simulation }: Call, to: string): Destination | undefined =>
  /^(fetch|pull|remote)$/.test(simulation.lastGit?.subcommand ?? '')
    ? { to, how: 'existing', tip: UNKNOWN_TIP }
    : undefined;

/** Without a destination HEAD stays, and only `--force` does anything. */
export function goTo(call: Call, destination?: Destination): FootprintParts[] {
  const { given, projection } = call;
  const { branch: from, tip: current } = projection.head;
  const { to = 'HEAD', how, startPoint, replaces, tip = current } = destination ?? {};
  const branch = how === undefined ? from : how === 'detach' ? undefined : to;
  const stays = branch === from && (branch !== undefined || tip.base === current.base);
  const holder = !stays && branch ? holderOf(call, branch) : undefined;
  // Git refuses a branch that is checked out elsewhere, except that before 2.44 `-B` and `-C` move it all the same.
  if (holder && how !== 'reset' && !given.has('ignore-other-worktrees')) return [];
  const isForced = given.has('force', 'discard-changes');
  const files = isForced ? resetFiles(projection, tip) : [];
  const commits = replaces ? droppedBetween(call, branch, replaces, tip) : [];
  if (stays) projection.head.tip = tip;
  else switchTo(call, branch, tip);
  // A word that cannot be known may name the present branch, but not when a new one is made.
  const isMove = !stays && how !== undefined && (isKnown(to) || how === 'create' || how === 'orphan');
  return [
    {
      moves: isMove ? { from, to: to.replace(UNKNOWN_MARK, ''), how, startPoint } : undefined,
      discards: { how: 'reset', files },
      drops: { how: 'branch', commits },
      resetsBranchOf: holder && how === 'reset' ? { branch: to, root: holder.root } : undefined,
      joins: isMove || isForced ? projection.operation : undefined,
    },
    ...(isForced ? recurseIntoSubmodules(call) : []),
  ];
}

export const switchBranch: Subcommand = {
  options: `c|create= C|force-create= f|force discard-changes conflict= recurse-submodules=? ${SWITCH_OPTIONS}`,
  footprint(call) {
    const { given } = call;
    const name = newBranchName(call);
    const word = given.operands[0] ?? (given.has('detach') ? 'HEAD' : undefined);
    const destination = name
      ? newBranch(call, name, word)
      : word && (existingDestination(call, word) ?? fetchedBranch(call, word));
    if (!destination) return undefined;
    const needsDetach = destination.how === 'detach' && isKnown(destination.to) && !given.has('detach');
    return needsDetach ? undefined : goTo(call, destination);
  },
};
