import type { SessionId } from './session.ts';

// Times are epoch milliseconds. Paths are absolute, with symlinks resolved.

/** Exact text and what took its place. Either may start or end mid-line; a patch hunk includes its context. */
export interface Replacement {
  before: string;
  after: string;
  all?: boolean;
  /** About where `before` starts, counted from 1, if known. */
  line?: number;
}

export type FileChange =
  /** `before` is the old text where the log has it, and null where the file is known to be new. */
  | { kind: 'write'; content: string; before?: string | null }
  | { kind: 'replace'; replacements: Replacement[] }
  | { kind: 'delete' }
  /** The file arrived from `from`, which gets a `delete` of its own. */
  | { kind: 'move'; from: string; replacements: Replacement[] }
  /** The file was changed, and the log does not say how. */
  | { kind: 'opaque' };

/** A file or folder that a shell command names as something to change. */
export interface Target {
  /** A picomatch pattern if `glob` is set. A folder stands for everything below it. */
  path: string;
  glob?: boolean;
  /** `revert` is git putting back a committed or staged version: restore, checkout of paths, a hard reset, clean. */
  how: 'overwrite' | 'append' | 'modify' | 'remove' | 'revert';
  /** The source of a move or copy. */
  from?: string;
  /**
   * Where the new text comes from, if that is known. `literal`: the command spells it out (a heredoc, `echo`).
   * `script`: an inline script names the file, and may or may not change it. `fixer`: a formatter, lint fix or codemod.
   */
  origin?: 'literal' | 'script' | 'fixer';
}

/** Lines of a file, counted from 1 and with both ends included. A negative number counts from the last line, which is -1. */
export interface LineRange {
  from: number;
  to: number;
}

/** What a shell command's text shows that it does. */
export interface Effects {
  targets: Target[];
  reads: string[];
  /** For each of `reads` that is not shown whole, the lines that are. Empty where nobody can tell which. */
  shown?: Record<string, LineRange[]>;
  git: { args: string[]; cwd: string }[];
  /** Every folder in which some part of it runs. */
  folders: string[];
  /** Whether it runs a program that may write files that `targets` does not name. Plain git and elbowroom do not count. */
  couldWrite: boolean;
  /** Whether it leaves something running with `&`. */
  detaches: boolean;
}

interface Call {
  session: SessionId;
  /** The tool call's id. One call may give several activities. */
  call: string;
  at: number;
  /** Absent while no result has been seen. */
  endedAt?: number;
}

export interface Edit extends Call {
  kind: 'edit';
  path: string;
  change: FileChange;
}

export interface Read extends Call {
  kind: 'read';
  path: string;
  /** The lines that the session was shown, if not all. Empty where nobody can tell which. */
  shown?: LineRange[];
}

export interface Command extends Call {
  kind: 'command';
  /** Empty while a log shows only that something is running. */
  text: string;
  cwd: string;
  background: boolean;
  /** It ran and exited non-zero, so any part of it may or may not have happened. */
  failed: boolean;
  /** The agent showed the session only a part of its output. */
  isCutShort?: boolean;
  effects: Effects;
}

export interface Utterance {
  kind: 'prompt' | 'reply';
  session: SessionId;
  at: number;
  text: string;
}

/** What a session did. Calls that were refused, and edits and reads that failed, are not activity. */
export type Activity = Edit | Read | Command | Utterance;

export type Touch = Edit | Read | Command;
