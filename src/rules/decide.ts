import type { Config } from '../config/config.ts';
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
import { restore } from './remedies.ts';
import { rewrite } from './rewrite.ts';
import type { Finding, Rule, Situation } from './rule.ts';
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

function actionFor(
  rule: RuleName,
  finding: Finding,
  { config, caller, isBusy }: Policy,
): Verdict['action'] | undefined {
  const setting = config.rules[rule];
  if (caller.kind === 'person') {
    // Unowned work is a person's own to discard.
    if (config.people === 'off' || rule === 'discard-unowned') return undefined;
    const matters =
      finding.destroys || rule === 'stale-base' || finding.atStake.some(({ owners }) => owners.some(isBusy));
    if (config.people === 'warn') return matters ? 'warn' : undefined;
  }
  if (setting === 'warn') return 'warn';
  return finding.asksOnly && !(rule === 'discard-unowned' && setting === 'block') ? 'confirm' : 'block';
}

/** Every rule that matches, in order. */
export function decide(situations: Situation[], policy: Policy): Verdict[] {
  return situations.flatMap((situation) =>
    RULE_NAMES.flatMap((rule) => {
      const finding = policy.config.rules[rule] === 'off' ? undefined : RULES[rule](situation);
      const action = finding && actionFor(rule, finding, policy);
      if (!finding || !action) return [];
      const { summary, atStake, next, destroys } = finding;
      const lostFiles = destroys ? atStake.flatMap(({ path }) => path ?? []) : [];
      const afterwards = lostFiles.length > 0 ? restore(situation, lostFiles) : undefined;
      return { rule, action, summary, atStake, next, afterwards };
    }),
  );
}
