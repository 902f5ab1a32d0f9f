import type { FileVersion, Footprint } from '../../model/footprint.ts';
import type { SessionId } from '../../model/session.ts';

/** One git command within the caller's shell command. */
export interface GitStep {
  subcommand: string;
  /** Those that cannot be known end in `UNKNOWN_MARK`. */
  args: string[];
  cwd: string;
  stdin?: string;
  footprints: Footprint[];
}

/** The git commands in this worktree that the refusal keeps from running. */
export interface BlockedSteps {
  before: GitStep[];
  /** The refused one first. */
  rest: GitStep[];
  /** The files that the same shell command would have written, with their text. */
  written: Map<string, string>;
}

/** What the offered commands need to know. */
export interface OfferFacts {
  /** How to start elbowroom in the caller's shell. */
  program(): string;
  /** Whether the caller's shell may stand outside the footprint's worktree. */
  isElsewhere(): boolean;
  isPerson: boolean;
  shortId(id: SessionId): string;
  isIdle(id: SessionId): boolean;
  blockedSteps(): BlockedSteps;
  /** Every file with uncommitted changes, and every folder of bulk. Undefined where only a few files were looked at. */
  changedPaths(): string[] | undefined;
  /** Those of the paths from which `elbowroom commit` would take something now. The caller's latest are looked at first, up to about `most`. */
  committable(paths: string[], most?: number): Iterable<string>;
  /** Whether the `ignore` setting names the file, as it does lock files. Such a file has no owners. */
  isNeverAtStake(path: string): boolean;
  /** Those from which `elbowroom discard` would take something, and nothing that the given version keeps. */
  discardable(files: FileVersion[]): string[];
  /** The files among these in which every change is the caller's, and to which no busy peer keeps writing. */
  whollyOwn(files: FileVersion[]): string[];
  sizeOf(path: string): number;
  isUntracked(path: string): boolean;
  isInOperation(): boolean;
  /** A free folder for a new worktree, in which the caller may write. */
  worktreeFolder(name: string): { path: string; isInside: boolean };
  freeBranch(name: string): string;
}
