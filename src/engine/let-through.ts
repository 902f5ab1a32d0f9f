// What happens before a command goes through: what it could destroy is saved, and the caller is warned once.
import { worktreeAt } from '../git/locate.ts';
import { grantPass, usePass } from '../journal/passes.ts';
import { reviveWatcher } from '../journal/watcher-state.ts';
import { clip } from '../model/text.ts';
import type { Worktree } from '../model/worktree.ts';
import { wordRestore } from '../wording/offers.ts';
import { verdictOf, wordVerdict } from '../wording/verdict.ts';
import type { Decision, MatchWithPass } from './decision.ts';
import { keep } from './keep.ts';
import { programName } from './offer-facts.ts';
import { recordMatch } from './record.ts';
import type { Answer } from './request.ts';

/** Uses up the warning's pass. False if an earlier gate has already told the caller. */
function isFirstToWarn(worktree: Worktree, warning: MatchWithPass): boolean {
  const pass = warning.pass ?? grantPass(worktree, warning.terms, 'warned');
  if (pass) usePass(worktree, pass, warning.terms);
  if (pass?.uses.length) return false;
  recordMatch(worktree, warning, pass?.grounds === 'allowed' ? 'allowed' : 'warned');
  return true;
}

/** Looking at a file also journals whose its lines are, before the command can destroy the evidence. */
function saveWhatIsAtStake({ request, context, footprints }: Decision): void {
  const { ownership } = context;
  const paths = footprints.flatMap(({ discards, overwrites }) =>
    [...(discards?.files ?? []), ...(overwrites ?? [])].map(({ path }) => path),
  );
  const edited = footprints.flatMap(({ intent, writes }) => (intent.kind === 'write' ? (writes ?? []) : []));
  const removed = footprints.flatMap(({ removesWorktrees = [] }) =>
    removesWorktrees.flatMap((root) => worktreeAt(root) ?? []),
  );
  const files = [
    ...ownership.ofAll([...new Set([...paths, ...edited])]),
    ...removed.flatMap((one) => ownership.inWorktree(one)),
  ];
  const hasWork = files.filter(({ dirty, changes }) => dirty || changes.some(({ owners }) => owners.length > 0));
  keep(context, hasWork, { kind: 'before-command', command: clip(request.command, 500) });
}

export function letThrough(decision: Decision): Answer {
  const { request, context, worktree, warnings } = decision;
  const { dryRun, tooLate } = request;
  const [warning] = warnings.filter((one) => dryRun || !worktree || isFirstToWarn(worktree, one));
  if (!dryRun && !tooLate) saveWhatIsAtStake(decision);
  if (!dryRun && worktree) reviveWatcher(worktree);
  if (!warning) return { refused: false };

  const { destroys, atStake } = warning.finding;
  const lost = destroys ? atStake.flatMap(({ path }) => path ?? []) : [];
  const verdict = verdictOf(warning, { offers: [], afterwards: wordRestore(programName(), lost) });
  return { refused: false, message: wordVerdict(verdict, context.sessions), verdict };
}
