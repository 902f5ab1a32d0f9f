// Tries the rules in order, and says what each finding leads to under the user's settings.
import type { Config } from '../config/config.ts';
import type { Finding } from '../model/finding.ts';
import type { Caller, SessionId } from '../model/session.ts';
import { RULE_NAMES, type RuleName, type Verdict } from '../model/verdict.ts';
import { branchSwitch } from './branch-switch.ts';
import { claimed } from './claimed.ts';
import { discardUnowned } from './discard-unowned.ts';
import { discard } from './discard.ts';
import { doubleWrite } from './double-write.ts';
import { foreignStash } from './foreign-stash.ts';
import { liveLock } from './live-lock.ts';
import { occupiedWorktree } from './occupied-worktree.ts';
import { operationInProgress } from './operation-in-progress.ts';
import { rewrite } from './rewrite.ts';
import type { Facts, Rule } from './rule.ts';
import { staleBase } from './stale-base.ts';
import { sweep } from './sweep.ts';

const RULES: Record<RuleName, Rule> = {
  'operation-in-progress': operationInProgress,
  'occupied-worktree': occupiedWorktree,
  'live-lock': liveLock,
  'foreign-stash': foreignStash,
  rewrite,
  'stale-base': staleBase,
  sweep,
  discard,
  'branch-switch': branchSwitch,
  'double-write': doubleWrite,
  claimed,
  'discard-unowned': discardUnowned,
};

export interface Policy {
  config: Pick<Config, 'rules' | 'people'>;
  caller: Caller;
  isBusy(id: SessionId): boolean;
}

export interface RuleMatch {
  rule: RuleName;
  action: Verdict['action'];
  finding: Finding;
}

function applies(rule: RuleName, { config, caller }: Policy): boolean {
  // Unowned work is a person's own to discard.
  if (caller.kind === 'person' && (config.people === 'off' || rule === 'discard-unowned')) return false;
  return config.rules[rule] !== 'off';
}

function actionFor(
  rule: RuleName,
  finding: Finding,
  { config, caller, isBusy }: Policy,
): Verdict['action'] | undefined {
  if (caller.kind === 'person' && config.people === 'warn') {
    const isMidTurn = finding.atStake.some(({ owners }) => owners.some(isBusy));
    return finding.destroys || finding.harm.kind === 'commits-stale' || isMidTurn ? 'warn' : undefined;
  }
  const level = config.rules[rule];
  if (level === 'warn') return 'warn';
  return finding.asksOnly && !(rule === 'discard-unowned' && level === 'block') ? 'confirm' : 'block';
}

const weightOf = ({ asksOnly, destroys, harm }: Finding): number =>
  (asksOnly ? 0 : 4) + (destroys ? 2 : 0) + (harm.kind === 'stages' ? 0 : 1);

/** One finding with all that the parts of a command put at stake, so that one message and one pass cover it. */
function merge(earlier: Finding, later: Finding): Finding {
  const stakes = [...earlier.atStake, ...later.atStake].map(
    (stake) => [`${stake.path && stake.at ? stake.path : stake.what} ${stake.owners} ${stake.at}`, stake] as const,
  );
  return {
    ...(weightOf(later) > weightOf(earlier) ? later : earlier),
    atStake: [...new Map(stakes).values()],
    unexamined: Math.max(earlier.unexamined ?? 0, later.unexamined ?? 0) || undefined,
  };
}

/** Every rule that matches some part of the command, in order. A rule is tried only when the next match is asked for. */
export function* matchRules(parts: Facts[], policy: Policy): Generator<RuleMatch> {
  const untried = new Set(RULE_NAMES.filter((rule) => applies(rule, policy)));
  for (const [index, part] of parts.entries()) {
    for (const rule of untried) {
      const first = RULES[rule](part);
      if (!first) continue;
      untried.delete(rule);
      const others = parts.slice(index + 1).flatMap((later) => RULES[rule](later) ?? []);
      const finding = others.reduce(merge, first);
      const action = actionFor(rule, finding, policy);
      if (action) yield { rule, action, finding };
    }
  }
}
