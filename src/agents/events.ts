// What an agent's log or hook tells, in the same form for every agent.
import type { FileChange, LineRange } from '../model/activity.ts';
import type { SessionId } from '../model/session.ts';

/** One thing that a tool call does. Paths are absolute and resolved. */
export type Action =
  | { kind: 'edit'; path: string; change: FileChange }
  | { kind: 'read'; path: string; shown?: LineRange[] }
  /** `isOpaque` marks a command that is not written for sh, so that its text tells us nothing. */
  | { kind: 'command'; text: string; cwd: string; background: boolean; isOpaque?: boolean };

/** `failed` means that it ran and went wrong, `refused` that nothing of it happened. */
export type Outcome = 'done' | 'failed' | 'refused';

/** What only a call's result tells. */
export interface Findings {
  /** The text that a write replaced, or null for a new file. */
  before?: string | null;
  /** The parts of the file that a write changed. */
  hunks?: { before: string; after: string }[];
  /** Where the first replacement was made. */
  line?: number;
  /** The change, where the call did not show it. */
  change?: FileChange;
  /** The files that a patch got to before it stopped. */
  only?: string[];
  /** The lines that a read really showed, if not all. */
  shown?: LineRange[];
  /** The agent cut the command's output short. */
  isCutShort?: boolean;
  /** The command is still running. */
  background?: boolean;
}

export interface About {
  kind: 'about';
  at?: number;
  cwd?: string;
  title?: string;
  /** The session whose sub-agent it is. */
  parent?: SessionId;
  /** A sub-agent of this session whose rows are in this same log. */
  subagent?: SessionId;
  /** When `/clear` began it. */
  clearedAt?: number;
}

export type LogEvent =
  | About
  | { kind: 'prompt' | 'reply'; at: number; text: string; id?: string }
  /** A turn begins or ends, so no earlier call is still running. */
  | { kind: 'turn'; at: number; busy: boolean }
  /** A turn is under way. */
  | { kind: 'working'; at: number }
  /** All that came before was copied from another session. */
  | { kind: 'replayed'; at?: undefined }
  /** May be repeated. `exact` says that the tool began at this moment, and was not just asked for. */
  | { kind: 'call'; at: number; call: string; tool: string; actions: Action[]; exact?: boolean }
  /** `confirms` says that every edit made during this call has had a result of its own by now. */
  | { kind: 'result'; at: number; call: string; outcome: Outcome; findings?: Findings; confirms?: boolean };
