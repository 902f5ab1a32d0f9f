// Which verdict speaks, once pauses and passes are counted. It changes nothing.
import { isGuarded } from '../git/locate.ts';
import { findPass, type Pass, type Passage } from '../journal/passes.ts';
import { pausedUntil } from '../journal/pause.ts';
import type { Footprint } from '../model/footprint.ts';
import type { Intent } from '../model/intent.ts';
import type { RuleName, Stake, Verdict } from '../model/verdict.ts';
import type { Worktree } from '../model/worktree.ts';
import { decide } from '../rules/decide.ts';
import { callersOf } from '../sessions/caller/relations.ts';

import type { Context } from './context.ts';
import { situationsOf } from './facts.ts';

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

const subjectOf = ({ what, path, owners, at }: Stake): string => `${path && at ? path : what} ${owners.join()} ${at}`;

const SEVERITY = ['warn', 'confirm', 'block'];

/** `rm a b` is one removal, so that its remedy can name the caller's own among them. */
function joinRemovals(footprints: Footprint[]): Footprint[] {
  const joined: Footprint[] = [];
  for (const next of footprints) {
    const last = joined.at(-1);
    const isPlain = !next.removesWorktrees && !next.removesLock && !next.overwrites;
    if (
      last?.discards?.how === 'remove' &&
      next.discards?.how === 'remove' &&
      isPlain &&
      last.worktree?.root === next.worktree?.root
    ) {
      const discards = { ...last.discards, files: last.discards.files.concat(next.discards.files) };
      joined[joined.length - 1] = { ...last, discards, writes: (last.writes ?? []).concat(next.writes ?? []) };
    } else joined.push(next);
  }
  return joined;
}

/** One verdict for each rule, with all that the parts of the command put at stake, so that one pass covers it. */
function byRule(verdicts: Verdict[]): Verdict[] {
  const merged = new Map<RuleName, Verdict>();
  for (const verdict of verdicts) {
    const earlier = merged.get(verdict.rule);
    merged.set(verdict.rule, verdict);
    if (!earlier) continue;
    const severer = SEVERITY.indexOf(verdict.action) > SEVERITY.indexOf(earlier.action) ? verdict : earlier;
    const atStake = new Map([...earlier.atStake, ...verdict.atStake].map((stake) => [subjectOf(stake), stake]));
    merged.set(verdict.rule, { ...severer, atStake: [...atStake.values()] });
  }
  return [...merged.values()];
}

export function rule(context: Context, footprints: Footprint[], intents: Intent[], occasion: Occasion): Ruling {
  const { config, caller, sessions } = context;
  const { gate, command, tooLate } = occasion;
  const place = [context.worktree, ...footprints.map(({ worktree }) => worktree)].find((one) => one && isGuarded(one));
  const ruling: Ruling = { place, warnings: [] };
  const judged = joinRemovals(footprints).filter(({ worktree = place }) => !worktree || !pausedUntil(worktree));
  const isBusy = (id: string): boolean => sessions.get(id)?.status === 'busy';
  for (const verdict of byRule(decide(situationsOf(context, judged, intents), { config, caller, isBusy }))) {
    const subjects = verdict.atStake.map(subjectOf);
    const passage = { callers: callersOf(caller), rule: verdict.rule, subjects, gate, command };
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
