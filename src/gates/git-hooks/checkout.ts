// Git has no hook before a checkout. Mostly the files have changed already, and all that is left is to say so.
import { reportBranchMove } from '../../alerts/branch-moves.ts';
import { observeWorktree } from '../../engine/observe.ts';
import type { Answer } from '../../engine/request.ts';
import { branchNamedBy } from '../../git/branches.ts';
import { readReflog } from '../../git/reflog.ts';
import type { BranchMove, Footprint } from '../../model/footprint.ts';
import { callerId } from '../../model/session.ts';
import { type Hook, PASSED } from './hook.ts';

const JUST_NOW = 10_000;

export const isSwitch = ({ subcommand }: Hook): boolean => subcommand === 'checkout' || subcommand === 'switch';

/** Judges a move of HEAD, and tells the peers if it goes ahead. */
function judgeMove(hook: Hook, gate: string, move: Partial<Footprint> & { moves: BranchMove }, tooLate = true): Answer {
  const { worktree, intent, subcommand } = hook;
  const { config, sessions, caller } = hook.context();
  const answer = hook.check(gate, [{ intent, worktree, subcommand, ...move }], tooLate);
  if (!answer.refused) reportBranchMove(worktree, config, sessions, { ...move.moves, by: callerId(caller) });
  return answer;
}

function lastMove({ worktree }: Hook): BranchMove | undefined {
  const [entry] = readReflog(worktree, 'HEAD', Date.now() - JUST_NOW);
  const [, from, to] = /^checkout: moving from (\S+) to (\S+)$/.exec(entry?.message ?? '') ?? [];
  return to && from !== to && to !== 'HEAD' ? { from, to, how: 'existing' } : undefined;
}

export function postCheckout(hook: Hook, [, , isBranch]: string[]): Answer {
  observeWorktree(hook.context());
  const moves = isBranch === '1' ? lastMove(hook) : undefined;
  return moves ? judgeMove(hook, 'post-checkout', { moves }) : PASSED;
}

/** A branch's name holds no space, so the end of the command's text names it even where the arguments are not known. */
function comingMove(hook: Hook): BranchMove | undefined {
  const { worktree, isWhole, text } = hook;
  if (isWhole) return hook.footprints().find(({ moves }) => moves)?.moves;
  const name = /\S*$/.exec(text)![0];
  const [from, to] = ['HEAD', name === '-' ? '@{-1}' : name].map((revision) => branchNamedBy(worktree, revision));
  return to && to !== from && !hook.hasArgument('-[bBcC]') ? { from, to, how: 'existing' } : undefined;
}

/** Stands in for post-checkout, whose name Git LFS needs. */
export function postIndexChange(hook: Hook, [isWholeTree]: string[]): Answer {
  if (!isSwitch(hook) && hook.subcommand !== 'restore') return PASSED;
  const moves = isWholeTree === '1' ? comingMove(hook) : undefined;
  // HEAD has not moved yet, so a look at the files would take the other branch's for changes.
  if (moves) return judgeMove(hook, 'post-index-change', { moves });
  if (hook.isWhole || isWholeTree !== '1') observeWorktree(hook.context());
  return PASSED;
}

/** A new branch at HEAD changes no file, so a veto is clean. With a start point, the files have changed already. */
export function onNewBranch(hook: Hook, branch: string): Answer {
  const gate = 'reference-transaction';
  if (!hook.isWhole) {
    const moves = { from: branchNamedBy(hook.worktree, 'HEAD'), to: branch, how: 'create' as const };
    return judgeMove(hook, gate, { moves }, !/ -[bc] \S+$/.test(hook.text));
  }
  const atHead = hook.footprints().find(({ moves, discards }) => moves && !moves.startPoint && !discards);
  return atHead?.moves ? judgeMove(hook, gate, { ...atHead, moves: atHead.moves }, false) : PASSED;
}
