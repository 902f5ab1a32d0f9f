import type { SessionId } from './session.ts';

/** In the order in which they are tried. */
export const RULE_NAMES = [
  'operation-in-progress',
  'occupied-worktree',
  'live-lock',
  'foreign-stash',
  'rewrite',
  'stale-base',
  'sweep',
  'discard',
  'branch-switch',
  'double-write',
  'claimed',
  'discard-unowned',
] as const;

export type RuleName = (typeof RULE_NAMES)[number];

/** One row of what is at stake. */
export interface Stake {
  /** A file and its lines, a commit, a branch. Safe to post: no file contents, prompts or titles. */
  what: string;
  /** Absolute, where the row is about a file. */
  path?: string;
  owners: SessionId[];
  at?: number;
  /** Another session's words, such as a claim's reason. */
  quote?: string;
}

export interface NextStep {
  advice: string;
  /** Shell text, ready to paste. */
  commands: string[];
}

export interface Verdict {
  rule: RuleName;
  /** `confirm` refuses like `block`, but only once. */
  action: 'block' | 'confirm' | 'warn';
  summary: string;
  atStake: Stake[];
  /** How many further files were not looked at. */
  unexamined?: number;
  /** Names what is at stake and could not be saved first. */
  caveat?: string;
  next: NextStep;
  /** The offers after the first. */
  alternatives: NextStep[];
  /** What `elbowroom allow` knows a refusal by. */
  id?: string;
  /** What to do if it goes through all the same. */
  afterwards?: NextStep;
}
