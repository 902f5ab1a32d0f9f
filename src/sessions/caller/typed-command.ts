// Tells a person's `!command` from the commands of the agent into which it was typed. In doubt it is the agent's.
import type { SessionId } from '../../model/session.ts';
import { sleep } from '../../platform/deadline.ts';
import { type ProcessInfo, processInfo, startTimeOf } from '../../platform/processes.ts';
import { currentScope } from '../../platform/scope.ts';
import type { Sessions } from '../sessions.ts';
import type { AgentEvidence } from './agent-evidence.ts';

/** Logs show a call up to about 100 ms after it began. This leaves a margin for a busy machine. */
const LOG_DELAY = 500;
/** Some systems round the start of a process down to the second. */
const START_ROUNDING = 1000;
/** The start of a process is known only to a few ticks. */
const CLOCK_SLACK = 20;

/** When the agent started the process from which the caller descends. Undefined once that has left the agent's care. */
function commandStart({ host }: AgentEvidence, ancestry: ProcessInfo[]): number | undefined {
  const first = host && [processInfo(currentScope().pid), ...ancestry].find((info) => info?.parent === host.pid);
  return first && startTimeOf(first);
}

export function isTypedByPerson(
  sessions: Sessions,
  evidence: AgentEvidence,
  candidates: SessionId[],
  ancestry: ProcessInfo[],
): boolean {
  const { typedCommands } = evidence.agent;
  if (!typedCommands) return false;
  const { lacks = [], turn } = typedCommands;
  const isCalling = (id: SessionId): boolean => sessions.get(id)?.inFlight !== undefined;
  if (lacks.some((name) => currentScope().env[name]) || candidates.some(isCalling)) return false;
  if (!turn) return true;

  const startedAt = commandStart(evidence, ancestry);
  if (startedAt === undefined || candidates.length === 0) return false;
  const fits = (view: Sessions): boolean => {
    const turns = candidates.map((id) => view.turnOf(id));
    // A command that was left in the background began before its session's last step.
    const isNew = candidates.every((id) => (view.get(id)?.lastActiveAt ?? Infinity) + CLOCK_SLACK < startedAt);
    const isOutsideCalls = candidates.every((id) => !view.get(id)?.inFlight);
    return isNew && isOutsideCalls && (turn === 'own' ? turns.includes('open') : turns.every((one) => one === 'none'));
  };
  if (!fits(sessions)) return false;
  sleep(Math.min(LOG_DELAY, startedAt + START_ROUNDING + LOG_DELAY - Date.now()));
  return fits(sessions.reload());
}
