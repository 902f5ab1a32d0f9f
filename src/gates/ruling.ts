// Which verdict speaks, once pauses and passes are counted. It changes nothing.
import { isGuarded } from '../git/locate.ts';
import { findPass, type Pass, type Passage } from '../journal/passes.ts';
import { pausedUntil } from '../journal/pause.ts';
import type { Footprint } from '../model/footprint.ts';
import type { Intent } from '../model/intent.ts';
import type { Verdict } from '../model/verdict.ts';
import type { Worktree } from '../model/worktree.ts';
import { decide } from '../rules/decide.ts';
import { callersOf } from '../sessions/relations.ts';
import { keyOf } from '../store/key.ts';
import type { Context } from './context.ts';
import { situationsOf } from './situation.ts';

export interface Occasion {
  gate: string;
  /** As the caller typed it. */
  command: string;
  /** It has happened, or a veto would leave it half done: the gate can only warn. */
  tooLate?: boolean;
}

export interface Charge {
  verdict: Verdict;
  passage: Passage;
  pass?: Pass;
}

export interface Ruling {
  /** The repository whose journal keeps it. */
  place?: Worktree;
  refusal?: Charge;
  /** Verdicts that let the command through. */
  warnings: Charge[];
}

const subjectsOf = ({ atStake }: Verdict): string[] =>
  atStake.map(({ what, path, owners, at }) => keyOf(JSON.stringify([path && at ? path : what, owners, at])));

export function rule(context: Context, footprints: Footprint[], intents: Intent[], occasion: Occasion): Ruling {
  const { config, caller, sessions } = context;
  const place = [context.worktree, ...footprints.map(({ worktree }) => worktree)].find((one) => one && isGuarded(one));
  const ruling: Ruling = { place, warnings: [] };
  const judged = footprints.filter(({ worktree = place }) => !worktree || !pausedUntil(worktree));
  const isBusy = (id: string): boolean => sessions.get(id)?.status === 'busy';
  for (const verdict of decide(situationsOf(context, judged, intents), { config, caller, isBusy })) {
    const { gate, command, tooLate } = occasion;
    const passage = { callers: callersOf(caller), rule: verdict.rule, subjects: subjectsOf(verdict), gate, command };
    const found = place && findPass(place, passage);
    const action = tooLate ? 'warn' : verdict.action;
    const isEnough =
      action === 'warn' || found?.grounds === 'allowed' || (action === 'confirm' && found?.grounds === 'asked');
    const pass = isEnough ? found : undefined;
    if (pass || action === 'warn') ruling.warnings.push({ verdict: { ...verdict, action: 'warn' }, passage, pass });
    else if (action === 'block') return { ...ruling, refusal: { verdict, passage } };
    else ruling.refusal ??= { verdict, passage };
  }
  return ruling;
}
