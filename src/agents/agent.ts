// What elbowroom needs to know about an agent. Its folder only translates: decisions are made in `sessions`.
import type { ProcessRef, SessionId } from '../model/session.ts';
import type { Action, LogEvent } from './events.ts';
import type { AgentHooks } from './hooks.ts';

export interface LogRef {
  id: SessionId;
  path: string;
}

export interface FoundLog extends LogRef {
  modifiedAt: number;
  bytes: number;
}

/** Where a read stopped. It is kept as JSON. */
export interface Cursor {
  offset: number;
  /** Tells whether the log is still the one that was read. */
  mark: string;
  state?: unknown;
}

export interface Batch {
  events: LogEvent[];
  cursor: Cursor;
}

export interface Log {
  path: string;
  /** Changes whenever there may be more to read. */
  stamp: string;
  /** Both are absent where the file is shared with other sessions. */
  modifiedAt?: number;
  bytes?: number;
  /** False once the log has been truncated or replaced. */
  continues(cursor: Cursor): boolean;
  /** A file of rows stops before the first row that ends after the offset `until`. */
  read(cursor: Cursor | undefined, until?: number): Iterable<Batch>;
  /** Whether it is in a format that we do not know. Such a log gives no events. */
  isUnknownFormat?(): boolean;
}

/** A session that the agent's own registry or locks list, and that is not known to be gone. */
export interface Registered {
  id: SessionId;
  /** Whether its process was seen. If not, it may be hidden. */
  seen: boolean;
  /** Its entry shows no sign of life, which proves its end only where every process can be seen. */
  goneUnlessHidden?: boolean;
  host?: ProcessRef;
  cwd?: string;
  busy?: boolean;
  /** It has no interface into which a person could type. */
  isHeadless?: boolean;
  startedAt?: number;
}

/** One session at a time in the process's folder, several there, or several in any folder. */
export type Hosting = 'one' | 'several' | 'anywhere';

export interface Agent {
  name: string;
  hooks: AgentHooks;
  /** Turns one tool call, from a log or a hook, into what it does. */
  translate(tool: string, input: unknown, cwd: string): Action[];

  /** Its home folder according to the environment, and the usual one. */
  homes(): string[];
  /** Where the logs of these homes lie, and any other place that the environment names. */
  logRoots(homes: string[]): string[];
  /** The folders in a log root whose own time changes when a session begins. */
  folders(root: string): string[];
  logsIn(folder: string): FoundLog[];
  /** When any log in the folder last changed, where that is cheaper to learn than the list. */
  changedAt?(folder: string): number;
  open(log: LogRef): Log | undefined;
  /** Given the state that its first rows leave, a log can be read from the start of any turn. */
  isReadableFromAnyTurn?: boolean;
  /** Why a log root that is not a folder of files cannot be read, if it cannot. */
  faultOf?(root: string): string | undefined;
  /** A title that is kept outside the log. */
  titleOf?(log: LogRef): string | undefined;
  /** The logs of a session's sub-agents, where no registry or folder lists them. */
  subagentLogs?(log: LogRef): LogRef[];

  /** Where the agent itself says which sessions are live. */
  registry?: {
    /** Undefined if this home has no registry. */
    list(home: string): Registered[] | undefined;
    logOf(home: string, session: Registered): string | undefined;
    listsSubagents: boolean;
    /** Some ways of running the agent are not listed, so a missing entry proves no end. */
    isPartial?: boolean;
  };
  /** Matches the path of its executable or main script. */
  program: RegExp;
  /** The arguments may come joined into one, so look into them with `hasWord`. */
  hosting(args: string[]): Hosting;
  /** The argument that marks a server which runs the conversations of all its terminal interfaces. */
  daemonFlag?: string;
  /** What it puts in the environment of its commands. */
  variables: {
    session?: string;
    /** Names the sub-agent, in a sub-agent's commands. */
    subagent?: string;
    /** Set even where `session` is not. */
    marker?: string;
    pid?: string;
    log?: string;
    /** Sub-agents' commands carry their parent's id. */
    sharedWithSubagents?: boolean;
  };
  /** How a command that a person types into it is told from its own. Absent if that cannot be done. */
  typedCommands?: {
    /** Variables that such a command never has. */
    lacks?: string[];
    /**
     * What the log shows while it runs: no turn at all, or a turn of its own without a tool call.
     * Absent where the missing variables are proof enough.
     */
    turn?: 'none' | 'own';
  };
  /** It switches git's hooks off in its commands, so only its own hooks and the shim see them. */
  turnsOffGitHooks?: boolean;
  /** Its usual sandbox lets commands write only in the session's folder. */
  confinesWrites?: boolean;
  /** The part of its ids that tells nothing apart. */
  idPrefix?: string;
}
