import type { Claim } from '../journal/claims.ts';
import type { Change } from '../model/change.ts';
import type { CommitRef, Footprint } from '../model/footprint.ts';
import type { SessionId } from '../model/session.ts';
import type { NextStep, Stake } from '../model/verdict.ts';
import type { Undoing } from '../ownership/undoings.ts';
import type { Relations } from '../sessions/caller/relations.ts';

/** All that a rule may ask. The answers are worked out when first asked for. */
export interface Situation extends Relations {
  footprint: Footprint;
  /** The changes that would be staged or committed. */
  taken(): Change[];
  /** The changes that would leave the disk. */
  discarded(): Change[];
  /** The changes that a write would drop, and that the writer has not read. */
  overwrittenUnread(): Change[];
  undoings(): Undoing[];
  /** Who made one of the footprint's commits or stash entries. */
  authorsOf(commit: CommitRef): SessionId[];
  /** Whether a dropped commit stays on the branch where its authors work. */
  staysElsewhere(commit: CommitRef): boolean;
  /** Who began the operation that the command joins. */
  starters(): SessionId[];
  /** The sessions that work in a worktree. */
  occupantsOf(root: string): SessionId[];
  /** The sessions that have written or committed in this worktree. */
  contributors(): SessionId[];
  /** The running git commands that may hold the lock. */
  lockHolders(): { pid?: number; sessions: SessionId[] }[];
  claimsOn(path: string): Claim[];
  changesOf(path: string): Change[];
  /** What the offered commands need to know. */
  setting: Setting;
}

export interface Setting {
  /** How to start elbowroom in the caller's shell. */
  program: string;
  /** Whether the caller's shell may stand outside the footprint's worktree. */
  isElsewhere: boolean;
  shortId(id: SessionId): string;
  /** The files with changes that the caller may commit. */
  committable(): string[];
  /** The files that any part of the command would stage or commit. */
  takenByCommand(): Set<string>;
  /** The message of the commit that the caller is about to make. */
  commitMessage(): { message?: string; messageFile?: string };
  isUntracked(path: string): boolean;
  isInOperation(): boolean;
  /** A free folder for a new worktree, in which the caller may write. */
  worktreeFolder(name: string): { path: string; isInside: boolean };
  freeBranch(name: string): string;
}

export interface Finding {
  summary: string;
  atStake: Stake[];
  next: NextStep;
  /** The grounds are too weak for a block. */
  asksOnly?: boolean;
  /** Work would be gone for good, which even a person is told. */
  destroys?: boolean;
}

export type Rule = (situation: Situation) => Finding | undefined;
