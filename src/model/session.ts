export type SessionId = string;

/** A process, told apart from a later one with the same pid. */
export interface ProcessRef {
  pid: number;
  /** When it started, in the system's own unit. Absent where that cannot be read. */
  start?: string;
  /** The pid namespace in which `pid` means something. */
  namespace?: string;
}

export interface Session {
  id: SessionId;
  agent: string;
  cwd: string;
  /** What its agent or user called it. */
  name?: string;
  /** Its name, else the first line of its first prompt. */
  title?: string;
  status: 'busy' | 'idle' | 'ended';
  /** The session that started it, as a sub-agent or as an agent CLI. A fork has none. */
  parent?: SessionId;
  /** The log that it was read from, if there is one yet. */
  log?: string;
  host?: ProcessRef;
  /** Whether our agent hooks have fired in it. */
  hooked: boolean;
  startedAt: number;
  lastActiveAt: number;
  lastPrompt?: string;
  lastReply?: string;
  /** The tool call that has started and not ended. */
  inFlight?: { tool: string; summary: string; since: number };
}

/**
 * How a caller was found: by its agent's variables, by the agent's process among its ancestors, by the command that
 * its log shows running, or as a person who typed the command into an agent.
 */
export type CallerEvidence = 'variables' | 'ancestor' | 'running-command' | 'typed';

/** There is no `evidence` where a hook named the session, or where nothing points to an agent. */
export type Caller =
  /** The sessions that a person has typed into are only running that command, however busy they look. */
  | { kind: 'person'; evidence?: CallerEvidence; typedInto?: SessionId[] }
  /** There is more than one candidate where the evidence is ambiguous. */
  | { kind: 'agent'; agent: string; candidates: SessionId[]; evidence?: CallerEvidence };

/** The calling session, if exactly one can be meant. */
export function callerId(caller: Caller): SessionId | undefined {
  return caller.kind === 'agent' && caller.candidates.length === 1 ? caller.candidates[0] : undefined;
}
