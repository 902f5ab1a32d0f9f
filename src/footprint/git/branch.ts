import { isKnown } from '../../git/arguments.ts';
import type { CommitRef } from '../../model/footprint.ts';
import { unkeptCommits } from '../dropped-commits.ts';
import type { Tip } from '../projection.ts';
import type { Call, Subcommand } from './call.ts';
import { branchTip, droppedBetween, expectedTip, holderOf, setBranch } from './revisions.ts';

/** Moves a branch, or deletes it where `to` is absent, and returns the commits that this drops. */
export function moveBranch(call: Call, name: string, to: Tip | undefined): CommitRef[] {
  const { refs, worktree } = call;
  const from = branchTip(call, name);
  setBranch(call, name, to);
  if (to) {
    refs.spread = true;
    return from ? droppedBetween(call, name, from, to) : [];
  }
  const mayBeKept = refs.spread || refs.pushed;
  return from?.base && !mayBeKept ? unkeptCommits(worktree, [from.base], `refs/heads/${name}`) : [];
}

const isInUse = (call: Call, name: string): boolean =>
  name === call.projection.head.branch || holderOf(call, name) !== undefined;

function place(call: Call, name: string, tip: Tip | undefined, isForced: boolean): CommitRef[] {
  if (!tip || (branchTip(call, name) && (!isForced || isInUse(call, name)))) return [];
  return moveBranch(call, name, tip);
}

function renameOrCopy(call: Call, isForced: boolean): CommitRef[] {
  const { given, projection, refs } = call;
  const to = given.operands.at(-1) ?? '';
  const from = given.operands.at(-2) ?? projection.head.branch;
  if (!from || from === to) return [];
  const commits = place(call, to, branchTip(call, from), isForced);
  if (given.has('move', 'M') && refs.branches.has(to)) {
    if (from === projection.head.branch) projection.head.branch = to;
    refs.branches.set(from, undefined);
  }
  return commits;
}

const NO_MOVE = `l|list a|all r|remotes v|verbose show-current edit-description unset-upstream u|set-upstream-to= contains=?
  merged=? points-at=`;

function dropsOf(call: Call): CommitRef[] {
  const { given } = call;
  const [name, start = 'HEAD'] = given.operands;
  const isForced = given.has('force', 'D', 'M', 'C');
  if (!name || !isKnown(name) || given.has('remotes')) return [];
  if (given.has('delete', 'D')) {
    // Without force, git deletes only what is merged.
    const names = isForced ? given.operands.filter((each) => !isInUse(call, each)) : [];
    return names.flatMap((each) => moveBranch(call, each, undefined));
  }
  if (given.has('move', 'M', 'copy', 'C')) return renameOrCopy(call, isForced);
  const isQuery = NO_MOVE.match(/[\w-]{2,}/g)?.some((option) => given.choice(option) !== undefined);
  return isQuery ? [] : place(call, name, expectedTip(call, start), isForced);
}

export const branch: Subcommand = {
  options: `f|force d|delete D m|move M c|copy C t|track=? sort= format= ${NO_MOVE}`,
  footprint: (call) => ({ drops: { how: 'branch', commits: dropsOf(call) } }),
};
