// Revisions and branches as they will be once the earlier parts of the command have run.
import { isKnown } from '../../git/arguments.ts';
import { listRefs, worktreeHolding } from '../../git/branches.ts';
import { resolveCommit } from '../../git/commits.ts';
import type { CommitRef } from '../../model/footprint.ts';
import type { Worktree } from '../../model/worktree.ts';
import { droppedCommits } from '../dropped-commits.ts';
import { type Tip, UNKNOWN_TIP } from '../projection.ts';
import type { Call } from './call.ts';

function existingTip({ worktree }: Call, revision: string): Tip | undefined {
  const base = resolveCommit(worktree, revision);
  return base ? { base, fresh: 0 } : undefined;
}

/** Undefined if there is no such branch. */
export function branchTip(call: Call, branch: string): Tip | undefined {
  const { head } = call.projection;
  if (branch === head.branch) return head.tip;
  if (call.refs.branches.has(branch)) return call.refs.branches.get(branch);
  if (!isKnown(branch)) return undefined;
  const base = listRefs(call.worktree, [`refs/heads/${branch}`]).get(`refs/heads/${branch}`);
  return base ? { base, fresh: 0 } : undefined;
}

function ancestorOf(call: Call, tip: Tip, steps: string): Tip | undefined {
  if (tip.fresh === 0) return steps && tip.base ? existingTip(call, tip.base + steps) : tip;
  const depth = [...steps.matchAll(/[~^](\d*)/g)].reduce((sum, [, count]) => sum + Number(count || 1), 0);
  if (depth <= tip.fresh) return { base: tip.base, fresh: tip.fresh - depth };
  return tip.base ? existingTip(call, `${tip.base}~${depth - tip.fresh}`) : undefined;
}

/** Undefined if it names no commit. */
export function tipOf(call: Call, revision: string): Tip | undefined {
  const { projection, refs, simulation } = call;
  if (!isKnown(revision)) return UNKNOWN_TIP;
  const [, name = '', steps = ''] = /^(?:refs\/heads\/)?([^~^]*)((?:[~^]\d*)*)$/.exec(revision) ?? [];
  const isHead = name === 'HEAD' || name === '@';
  if (isHead || name === projection.head.branch || refs.branches.has(name)) {
    const tip = isHead ? projection.head.tip : branchTip(call, name);
    return tip && ancestorOf(call, tip, steps);
  }
  const { tip, previous } = projection.head;
  const hasMoved = tip.fresh > 0 || tip.base !== projection.status.head || previous !== undefined;
  if (hasMoved && /ORIG_HEAD|^(HEAD)?@\{/.test(revision)) return UNKNOWN_TIP;
  if (revision.startsWith('FETCH_HEAD') && simulation.lastGit) return UNKNOWN_TIP;
  const existing = existingTip(call, revision);
  return existing && refs.pushed && /\/|@\{/.test(revision) ? UNKNOWN_TIP : existing;
}

/** For a word that must be a revision: one that does not exist yet may come from an earlier fetch or tag. */
export const expectedTip = (call: Call, revision: string): Tip | undefined =>
  tipOf(call, revision) ?? (call.simulation.lastGit ? UNKNOWN_TIP : undefined);

/** The other worktree that has the branch checked out. Git refuses to switch to, move or delete such a branch. */
export function holderOf({ worktree, simulation }: Call, branch: string): Worktree | undefined {
  const holder = worktreeHolding(worktree, branch);
  return holder && !simulation.removedRoots.has(holder.root) ? holder : undefined;
}

/** Nothing where the destination cannot be told: the git hooks see the move itself. */
export function droppedBetween({ worktree }: Call, branch: string | undefined, from: Tip, to: Tip): CommitRef[] {
  return from.base && to.base && to.fresh !== Infinity ? droppedCommits(worktree, branch, from.base, to.base) : [];
}

export function setBranch({ projection, refs }: Call, branch: string, tip: Tip | undefined): void {
  if (branch === projection.head.branch) projection.moveHead(tip ?? { fresh: 0 });
  else refs.branches.set(branch, tip);
}

/** Points HEAD at a branch, or detaches it. Uncommitted changes come along. */
export function switchTo({ projection, refs }: Call, branch: string | undefined, tip: Tip): void {
  const { head } = projection;
  if (head.branch) refs.branches.set(head.branch, head.tip);
  Object.assign(head, { previous: head.branch ?? head.tip.base, branch, tip });
}
