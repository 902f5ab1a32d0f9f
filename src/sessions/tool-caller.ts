// Who is calling the MCP server. Its environment is no guide: most agents put no id there, and one puts an id that goes stale.
import { sessionInMeta } from '../agents/tool-call.ts';
import type { Caller, Session } from '../model/session.ts';
import { ancestors } from '../store/processes.ts';
import { findCaller } from './caller.ts';
import type { Sessions } from './sessions.ts';

export interface ToolCall {
  /** As the server names it. */
  tool: string;
  meta: Record<string, unknown>;
}

function callerAmong(candidates: Session[]): Caller | undefined {
  const [first] = candidates;
  return first && { kind: 'agent', agent: first.agent, candidates: candidates.map(({ id }) => id) };
}

export function findToolCaller(sessions: Sessions, { tool, meta }: ToolCall): Caller {
  const named = sessions.get(sessionInMeta(meta) ?? '');
  // Agents put the server's name, which the user chooses, before the tool's.
  const isCalling = ({ inFlight }: Session): boolean => inFlight?.tool.endsWith(`_${tool}`) === true;
  const hosted =
    ancestors()
      .map(({ pid }) => sessions.hostedBy(pid))
      .find((found) => found.length > 0) ?? [];
  const known =
    callerAmong(named ? [named] : []) ??
    callerAmong(hosted.filter(isCalling)) ??
    callerAmong(hosted.filter(({ status }) => status === 'busy')) ??
    callerAmong(hosted);
  if (known) return known;

  // The server was started by a shell command, or by a process that cannot be seen from here.
  const caller = findCaller(sessions);
  if (caller.kind === 'agent' && caller.candidates.length === 1) return caller;
  const isPossible = ({ status, agent }: Session): boolean =>
    status !== 'ended' && (caller.kind === 'person' || agent === caller.agent);
  return callerAmong(sessions.all.filter(isPossible).filter(isCalling)) ?? caller;
}
