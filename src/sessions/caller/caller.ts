// Who is running this process: an agent's session, or a person.
import { agentNamed } from '../../agents/index.ts';
import type { Command } from '../../model/activity.ts';
import type { Caller, Session, SessionId } from '../../model/session.ts';
import { ancestors, type ProcessInfo } from '../../platform/processes.ts';
import { environment } from '../../platform/scope.ts';
import type { Sessions } from '../sessions.ts';
import { type Sign, signsOf } from './agent-evidence.ts';

export interface CallerHint {
  /** Words that the command which led here is likely to hold, such as `git` and `commit`. */
  words?: string[];
}

const PERSON: Caller = { kind: 'person' };

const idsOf = (sessions: Session[]): SessionId[] => sessions.map(({ id }) => id);

/** The nearest agent among the ancestors. One that set no variable counts only if it hosts a session that we know. */
function nearestSign(sessions: Sessions, signs: Sign[], line: ProcessInfo[]): Sign | undefined {
  for (const host of line) {
    const agent = agentNamed(sessions.hostedBy(host.pid)[0]?.agent ?? '');
    const sign = signs.find((one) => one.host === host || one.agent === agent);
    if (sign) return { ...sign, host };
    if (agent) return { agent, host };
  }
  return undefined;
}

function candidatesOf(sessions: Sessions, { agent, id, host }: Sign): SessionId[] {
  const live = sessions.all.filter((session) => session.agent === agent.name && session.status !== 'ended');
  const hosted = host ? sessions.hostedBy(host.pid).filter((session) => session.agent === agent.name) : [];
  if (!id) return idsOf(hosted.length > 0 ? hosted : live.filter((session) => !host || !session.host));
  if (!agent.variables.sharedWithSubagents) return [id];
  // A process that was started before `/clear` still has the old id.
  const isStale = hosted.length > 0 && !live.some((session) => session.id === id);
  const own = (isStale && hosted.find(({ parent }) => !idsOf(hosted).includes(parent ?? ''))?.id) || id;
  const pid = sessions.get(own)?.host?.pid;
  const subagents = live.filter((session) => session.parent === own && session.host?.pid === pid);
  return [own, ...idsOf(subagents)];
}

/** Keeps the candidates whose log shows this very command running, or failing that, the likeliest. */
function narrow(
  sessions: Sessions,
  candidates: SessionId[],
  line: ProcessInfo[],
  { words = [] }: CallerHint,
): SessionId[] {
  if (candidates.length < 2) return candidates;
  const now = Date.now();
  const running = sessions
    .commandsBetween(now, now)
    .filter(({ session, endedAt }) => !endedAt && candidates.includes(session));
  const commandLines = line.map(({ argv }) => argv.join(' '));
  const runners = (matches: (command: Command) => boolean): SessionId[] => [
    ...new Set(running.filter(matches).map(({ session }) => session)),
  ];
  const delegators = new Set(candidates.map((id) => sessions.get(id)?.parent));
  const busy = candidates.filter((id) => sessions.get(id)?.status === 'busy');
  const choices = [
    runners(({ text }) => text !== '' && commandLines.some((commandLine) => commandLine.endsWith(text))),
    runners(({ text }) => words.length > 0 && words.every((word) => text.includes(word))),
    // A sub-agent's command reaches its log late, so only a session that waits for one can be ruled out.
    busy.filter(
      (id) => !delegators.has(id) || running.some(({ session }) => session === id) || !sessions.get(id)?.inFlight,
    ),
  ];
  return choices.find((ids) => ids.length > 0) ?? candidates;
}

export function findCaller(sessions: Sessions, hint: CallerHint = {}): Caller {
  const line = ancestors();
  const signs = signsOf(environment(), () => line);
  const nearest = nearestSign(sessions, signs, line);
  const possible = nearest ? [nearest] : signs;
  const [first] = possible;
  if (!first) return PERSON;

  const candidates = possible.flatMap((sign) => candidatesOf(sessions, sign));
  const isTyped = possible.every(({ agent, id }) => !id && agent.variables.markerAloneIsPerson);
  if (isTyped && !candidates.some((id) => sessions.get(id)?.status === 'busy')) return PERSON;
  const narrowed = narrow(sessions, candidates, line, hint);
  return { kind: 'agent', agent: sessions.get(narrowed[0] ?? '')?.agent ?? first.agent.name, candidates: narrowed };
}
