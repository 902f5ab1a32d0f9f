// Which finding speaks, once the settings, pauses and passes are counted. It changes nothing.
import { isGuarded } from '../git/locate.ts';
import { findPass, listPasses, type Pass, type PassTerms, subjectOf } from '../journal/passes.ts';
import { pausedUntil } from '../journal/pause.ts';
import type { Finding } from '../model/finding.ts';
import type { Footprint } from '../model/footprint.ts';
import type { Intent } from '../model/intent.ts';
import { clip } from '../model/text.ts';
import type { Stake, Verdict } from '../model/verdict.ts';
import type { Worktree } from '../model/worktree.ts';
import { matchRules, type RuleMatch } from '../rules/match.ts';
import { callersOf } from '../sessions/caller/relations.ts';
import type { Context } from './context.ts';
import { factsOf } from './facts.ts';
import type { Request } from './request.ts';
import type { Trace } from './trace.ts';

/** A rule's match, with the pass that lets it through or the terms on which one could be granted. */
export interface MatchWithPass extends RuleMatch {
  terms: PassTerms;
  pass?: Pass;
}

export interface Decision {
  request: Request;
  context: Context;
  intents: Intent[];
  footprints: Footprint[];
  /** No file's owners were worked out before this. */
  startedAt: number;
  /** The guarded worktree whose journal keeps it. */
  worktree?: Worktree;
  refusal?: MatchWithPass;
  /** The matches that let the command through. */
  warnings: MatchWithPass[];
}

const LONGEST_COMMAND = 500;

const subjectsOf = (atStake: Stake[]): string[] =>
  atStake.map(({ what, path, owners, at }) => subjectOf(path && at ? path : what, owners, at));

function termsOf({ gate, command }: Request, { caller }: Context, rule: Verdict['rule'], finding: Finding): PassTerms {
  return {
    gate,
    command: clip(command, LONGEST_COMMAND),
    callers: callersOf(caller),
    rule,
    subjects: subjectsOf(finding.atStake),
    writtenBefore: finding.unexamined ? Date.now() : undefined,
    onlyStages: finding.harm.kind === 'stages' || undefined,
    destroys: Boolean(finding.destroys),
  };
}

function withPass(match: RuleMatch, terms: PassTerms, passes: Pass[], tooLate = false): MatchWithPass {
  const pass = findPass(passes, terms);
  const isLetThrough =
    tooLate ||
    match.action === 'warn' ||
    pass?.grounds === 'allowed' ||
    (match.action === 'confirm' && pass?.grounds === 'asked');
  return isLetThrough ? { ...match, action: 'warn', terms, pass } : { ...match, terms };
}

export function decide(
  request: Request,
  context: Context,
  { footprints, intents }: { footprints: Footprint[]; intents: Intent[] },
  trace: Trace,
): Decision {
  const { config, caller, sessions } = context;
  const worktree = [context.worktree, ...footprints.map((one) => one.worktree)].find((one) => one && isGuarded(one));
  const passes = worktree ? listPasses(worktree, callersOf(caller)) : [];
  const judged = footprints.filter(({ worktree: where = worktree }) => !where || !pausedUntil(where));
  const isSureToBlock =
    caller.kind === 'agent' && !request.tooLate && passes.every(({ grounds }) => grounds !== 'allowed');
  const facts = factsOf(context, {
    intents,
    footprints: judged,
    isWholeCommand: request.gate !== 'shim' && !request.footprints,
    mayStopEarly: (rule) => isSureToBlock && config.rules[rule] !== 'warn',
  });
  // An agent calls itself busy while it runs a person's `!command`.
  const typedInto = caller.kind === 'person' ? caller.typedInto : undefined;
  const isBusy = (id: string): boolean => sessions.get(id)?.status === 'busy' && !typedInto?.includes(id);

  const decision: Decision = { request, context, intents, footprints, startedAt: Date.now(), worktree, warnings: [] };
  try {
    trace.owners(context, facts);
    for (const found of matchRules(facts, { config, caller, isBusy })) {
      const match = withPass(found, termsOf(request, context, found.rule, found.finding), passes, request.tooLate);
      trace.match(match);
      if (match.action === 'block') return { ...decision, refusal: match };
      if (match.action === 'warn') decision.warnings.push(match);
      else decision.refusal ??= match;
    }
  } catch (error) {
    // A question that an earlier rule has raised is still asked.
    if (!decision.refusal) throw error;
  }
  return decision;
}
