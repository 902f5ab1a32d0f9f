// What follows a refusal. Any of these steps may fail or run out of time, and the refusal stands all the same.
import { notify } from '../alerts/notify.ts';
import { grantPass } from '../journal/passes.ts';
import { blockId } from '../journal/verdicts.ts';
import { reviveWatcher } from '../journal/watcher-state.ts';
import { postAdvisory } from '../messages/advisories.ts';
import { type Finding } from '../model/finding.ts';
import { callerId } from '../model/session.ts';
import type { Verdict } from '../model/verdict.ts';
import type { Worktree } from '../model/worktree.ts';
import { shortPath } from '../platform/paths.ts';
import { unsavable } from '../snapshots/save.ts';
import { wordBlockForPerson, wordBlockNotice } from '../wording/block-notice.ts';
import { wordOffer } from '../wording/offers.ts';
import { cannotBeSaved } from '../wording/snapshots.ts';
import { verdictOf, wordVerdict } from '../wording/verdict.ts';
import type { Decision, MatchWithPass } from './decision.ts';
import { unlessItFails } from './fail-open.ts';
import { keep } from './keep.ts';
import { programName } from './offer-facts.ts';
import { recordMatch } from './record.ts';
import type { Answer } from './request.ts';

function announce(
  { context, footprints }: Decision,
  worktree: Worktree,
  { terms }: MatchWithPass,
  verdict: Verdict,
): void {
  const { config, sessions, caller } = context;
  const stakes = verdict.atStake.map(({ what, path, owners }) => [
    path ? shortPath(worktree.root, path) : what,
    owners,
  ]);
  postAdvisory(worktree, config, {
    key: JSON.stringify(['block', worktree.root, verdict.rule, terms.callers, stakes]),
    text: wordBlockNotice(sessions, verdict, terms.callers, footprints),
    cwd: worktree.root,
    session: callerId(caller),
  });
  notify(config, wordBlockForPerson(sessions, verdict, terms.callers, footprints, worktree.root));
}

function caveatOf({ context, worktree }: Decision, { destroys, atStake }: Finding): string | undefined {
  const paths = destroys ? atStake.flatMap(({ path }) => path ?? []) : [];
  const unsaved = unsavable(context.config, worktree, paths);
  return unsaved.length > 0 ? cannotBeSaved(worktree?.root, unsaved) : undefined;
}

export function refuse(decision: Decision, refusal: MatchWithPass): Answer {
  const { request, context, worktree } = decision;
  const { sessions, ownership } = context;
  const { finding, terms, action } = refusal;
  const offers = unlessItFails(() => finding.offers?.().map((offer) => wordOffer(sessions, programName(), offer)));
  const verdict = verdictOf(refusal, {
    offers: offers ?? [],
    id: blockId(terms),
    caveat: unlessItFails(() => caveatOf(decision, finding)),
  });

  if (worktree && !request.dryRun) {
    const offered = offers?.flatMap(({ commands }) => commands);
    const steps = [
      () => action === 'confirm' && grantPass(worktree, terms, 'asked'),
      () => recordMatch(worktree, refusal, action === 'confirm' ? 'confirm' : 'blocked', offered),
      () => announce(decision, worktree, refusal, verdict),
      () => keep(context, ownership.news(), { kind: 'seen' }),
      () => reviveWatcher(worktree),
    ];
    for (const step of steps) unlessItFails<unknown>(step);
  }
  const message = unlessItFails(() => wordVerdict(verdict, sessions)) ?? wordVerdict(verdict);
  return { refused: true, message, verdict };
}
