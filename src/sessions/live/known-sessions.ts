// The sessions that mattered at the last look, and what was learnt then that cannot be learnt again.
import { isObject, parseJson } from '../../model/json.ts';
import type { ProcessRef, SessionId } from '../../model/session.ts';

export interface Known {
  id: SessionId;
  agent: string;
  path?: string;
  /** The last process that was known to host it. */
  host?: ProcessRef;
  /** The session whose command started it. */
  starter?: SessionId;
  /** It was seen to have ended after its work at this time, which a gate in a sandbox cannot see for itself. */
  endedAfter?: number;
}

/** The last searches among one agent's logs. */
export interface Sweep {
  /** When the last full sweep was, and how many logs there are at least. */
  fullAt: number;
  logs: number;
  /** When the folders that had changed were looked into. */
  changesAt: number;
  /** When the folders in which the agent runs were looked into. */
  hostsAt: number;
}

export interface Roster {
  known: Known[];
  sweeps: Record<string, Sweep | undefined>;
  /** When the hooks' records were last looked through, and when old files were last removed. */
  recordsAt: number;
  prunedAt: number;
}

export function parseRoster(text: string | undefined): Roster {
  const roster = parseJson(text);
  const isWhole =
    isObject(roster) && isObject(roster.sweeps) && Array.isArray(roster.known) && roster.known.every(isObject);
  return isWhole ? (roster as unknown as Roster) : { known: [], sweeps: {}, recordsAt: 0, prunedAt: Date.now() };
}
