// The sessions that mattered at the last look, and what was learnt then that cannot be learnt again.
import { isObject, parseJson } from '../../model/json.ts';
import type { ProcessRef, SessionId } from '../../model/session.ts';

export interface KnownSession {
  id: SessionId;
  agent: string;
  path?: string;
  /** The last process that was known to host it. */
  host?: ProcessRef;
  /** The session whose command started it. */
  starter?: SessionId;
  /** The process that was found to have no starter, or whose variables name that one. It need not be asked again. */
  askedHost?: ProcessRef;
  /** The conversation that a person started in its place. */
  successor?: SessionId;
  /** It was seen to have ended after its work at this time. A gate in a sandbox cannot see that for itself. */
  endedAfter?: number;
}

/** When one agent's logs were last searched. */
export interface SearchTimes {
  /** When all its folders were considered, and how many logs there were at least. */
  fullAt: number;
  logs: number;
  /** When the folders that had changed were looked into. */
  changesAt: number;
  /** When the folders in which the agent runs were looked into. */
  hostsAt: number;
}

export interface KnownSessions {
  sessions: KnownSession[];
  searches: Record<string, SearchTimes | undefined>;
  /** When the hooks' records were last looked through, and when old files were last removed. */
  recordsAt: number;
  prunedAt: number;
}

export function parseKnownSessions(text: string | undefined): KnownSessions {
  const known = parseJson(text);
  const isWhole =
    isObject(known) && isObject(known.searches) && Array.isArray(known.sessions) && known.sessions.every(isObject);
  return isWhole
    ? (known as unknown as KnownSessions)
    : { sessions: [], searches: {}, recordsAt: 0, prunedAt: Date.now() };
}
