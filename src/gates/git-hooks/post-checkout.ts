// Git has changed the files already: all that is left is to see what happened, and to say so.
import { reportBranchMove } from '../../alerts/branch-moves.ts';
import { observeWorktree } from '../../engine/observe.ts';
import { type Answer } from '../../engine/request.ts';
import { readReflog } from '../../git/reflog.ts';
import type { BranchMove } from '../../model/footprint.ts';
import { callerId } from '../../model/session.ts';
import { type Hook, PASSED } from './hook.ts';

const JUST_NOW = 10_000;

function lastMove({ worktree }: Hook): BranchMove | undefined {
  const [entry] = readReflog(worktree, 'HEAD', Date.now() - JUST_NOW);
  const [, from, to] = /^checkout: moving from (\S+) to (\S+)$/.exec(entry?.message ?? '') ?? [];
  return to && from !== to && to !== 'HEAD' ? { from, to, how: 'existing' } : undefined;
}

export function postCheckout(hook: Hook, [, , isBranch]: string[]): Answer {
  const { worktree, intent, subcommand } = hook;
  const context = hook.context();
  observeWorktree(context);
  const moves = isBranch === '1' ? lastMove(hook) : undefined;
  if (!moves) return PASSED;
  reportBranchMove(worktree, context.config, context.sessions, { ...moves, by: callerId(context.caller) });
  return hook.check('post-checkout', [{ intent, worktree, subcommand, moves }], true);
}
