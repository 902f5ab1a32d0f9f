// What happens before a command goes through: what it could destroy is saved, and the caller is warned once.
import { grantPass, usePass } from '../journal/passes.ts';
import { reviveWatcher } from '../journal/watcher-state.ts';
import type { Worktree } from '../model/worktree.ts';
import { wordRestore } from '../wording/offers.ts';
import { verdictOf, wordVerdict } from '../wording/verdict.ts';
import { approveAhead } from './approve.ts';
import type { Decision, MatchWithPass } from './decision.ts';
import { unlessItFails } from './fail-open.ts';
import { keepBeforeCommand } from './keep.ts';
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

export function letThrough(decision: Decision): Answer {
  const { request, context, intents, footprints, worktree, warnings } = decision;
  const { command, dryRun, tooLate } = request;
  const [warning] = warnings.filter((one) => dryRun || !worktree || isFirstToWarn(worktree, one));
  const kept = dryRun || tooLate ? undefined : keepBeforeCommand(context, { intents, footprints, command });
  if (!dryRun && worktree) reviveWatcher(worktree);
  if (!dryRun && warnings.length === 0) unlessItFails(() => approveAhead(decision));
  // An earlier gate has said all that there is to say about this command.
  if (warnings.length > 0 && !warning) context.notes.length = 0;
  if (!warning) return { refused: false };

  const { destroys, atStake, harm } = warning.finding;
  const saved = new Set(destroys && harm.kind !== 'removes-checkout' ? kept?.saved : []);
  const restorable = atStake.flatMap(({ path }) => (path && saved.has(path) ? path : []));
  const verdict = verdictOf(warning, { offers: [], afterwards: wordRestore(programName(), restorable) });
  return { refused: false, message: wordVerdict(verdict, context.sessions), verdict };
}
