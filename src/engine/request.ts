import type { CallerSignature } from '../journal/approvals.ts';
import type { Footprint } from '../model/footprint.ts';
import type { Intent } from '../model/intent.ts';
import type { Caller } from '../model/session.ts';
import type { Verdict } from '../model/verdict.ts';
import type { Scope } from '../platform/scope.ts';
import type { Step } from '../wording/explanation.ts';

/** What a gate asks. It is plain data. */
export interface Request extends Scope {
  /** `agent`, `shim`, or the name of a git hook or a command. */
  gate: string;
  cwd: string;
  /** As the caller typed it. It is read as shell text unless `intents` or `footprints` are given. */
  command: string;
  intents?: Intent[];
  /** For a git hook, which git itself has told what is taken or dropped. */
  footprints?: Footprint[];
  /** Who calls or, where that must be found out, some words of the command that is running. */
  caller?: Caller | { words: string[] };
  /** The variable by which git's hooks can know the caller, and its possible values. With it, they reuse the verdict. */
  signature?: CallerSignature;
  /** It has happened, or a veto would leave it half done, so the gate can only warn. */
  tooLate?: boolean;
  /** Nothing is saved, posted or used up. */
  dryRun?: boolean;
  /** The answer lists the steps of the decision. */
  explain?: boolean;
}

export interface Answer {
  refused: boolean;
  /** All that the caller is to be told. */
  message?: string;
  verdict?: Verdict;
  /** The command was let through unchecked, and the message says why. */
  failedOpen?: boolean;
  steps?: Step[];
}
