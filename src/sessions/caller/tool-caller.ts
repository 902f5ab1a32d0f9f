// Who is calling the MCP server. Its environment is no guide: most agents put no id there, and one puts an id that goes stale.
import { sessionInMeta } from '../../agents/tool-call.ts';
import { type Caller, callerId, type Session } from '../../model/session.ts';
import { ancestors } from '../../platform/processes.ts';
import type { Sessions } from '../sessions.ts';
import { findCaller } from './caller.ts';

export interface ToolCall {
  /** As the server names it. */
  tool: string;
  meta: Record<string, unknown>;
}

function callerAmong(candidates: Session[]): Caller | undefined {
  const [first] = candidates;
  return first && { kind: 'agent', agent: first.agent, candidates: candidates.map(({ id }) => id) };
}

/** Agents put the server's name, which the user chooses, before the tool's. */
const isCalling = (session: Session | undefined, tool: string): boolean =>
  session?.inFlight?.tool.endsWith(`_${tool}`) === true;

function likeliestCaller(sessions: Sessions, tool: string): Caller {
  const hosted =
    ancestors()
      .map(({ pid }) => sessions.hostedBy(pid))
      .find((found) => found.length > 0) ?? [];
  const known =
    callerAmong(hosted.filter((session) => isCalling(session, tool))) ??
    callerAmong(hosted.filter(({ status }) => status === 'busy')) ??
    callerAmong(hosted);
  if (known) return known;

  // The server was started by a shell command, or by a process that cannot be seen from here.
  const caller = findCaller(sessions);
  if (callerId(caller)) return caller;
  const isPossible = ({ status, agent }: Session): boolean =>
    status !== 'ended' && (caller.kind === 'person' || agent === caller.agent);
  return callerAmong(sessions.all.filter((session) => isPossible(session) && isCalling(session, tool))) ?? caller;
}

/** Not `isSure` while no log shows the call: a sub-agent whose rows are late would pass for its parent. */
export function findToolCaller(sessions: Sessions, { tool, meta }: ToolCall): { caller: Caller; isSure: boolean } {
  const named = sessions.get(sessionInMeta(meta) ?? '');
  if (named) return { caller: { kind: 'agent', agent: named.agent, candidates: [named.id] }, isSure: true };
  const caller = likeliestCaller(sessions, tool);
  return { caller, isSure: caller.kind === 'person' || isCalling(sessions.get(callerId(caller) ?? ''), tool) };
}
