import { type PastVerdict, recordVerdict } from '../journal/verdicts.ts';
import type { Worktree } from '../model/worktree.ts';
import { wordHarm } from '../wording/harms.ts';
import type { MatchWithPass } from './decision.ts';

const MOST_RECORDED_STAKES = 50;

export function recordMatch(
  worktree: Worktree,
  { finding, terms }: MatchWithPass,
  outcome: PastVerdict['outcome'],
  offered?: string[],
): void {
  const atStake = finding.atStake.slice(0, MOST_RECORDED_STAKES).map(({ what, owners }) => ({ what, owners }));
  const summary = wordHarm(finding.harm);
  recordVerdict(worktree, { ...terms, at: Date.now(), cwd: worktree.root, outcome, summary, atStake, offered });
}
