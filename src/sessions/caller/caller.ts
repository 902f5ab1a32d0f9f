// Who is running this process: an agent's session, or a person.
import { agentNamed } from '../../agents/index.ts';
import type { Command } from '../../model/activity.ts';
import type { Caller, Session, SessionId } from '../../model/session.ts';
import { ancestors, type ProcessInfo } from '../../platform/processes.ts';
import { environment } from '../../platform/scope.ts';
import type { Sessions } from '../sessions.ts';
import { type AgentEvidence, agentEvidenceIn } from './agent-evidence.ts';
import { isTypedByPerson } from './typed-command.ts';

export interface CallerHint {
  /** Words that the command which led here is likely to hold, such as `git` and `commit`. */
  words?: string[];
}

const idsOf = (sessions: Session[]): SessionId[] => sessions.map(({ id }) => id);

/** The nearest agent among the ancestors. One that set no variable counts only if it hosts a session that we know. */
function nearestAgent(sessions: Sessions, marked: AgentEvidence[], ancestry: ProcessInfo[]): AgentEvidence | undefined {
  for (const host of ancestry) {
    const agent = agentNamed(sessions.hostedBy(host.pid)[0]?.agent ?? '');
    const evidence = marked.find((one) => one.host === host || one.agent === agent);
    if (evidence) return { ...evidence, host };
    if (agent) return { agent, host };
  }
  return undefined;
}

function candidatesOf(sessions: Sessions, { agent, id, host }: AgentEvidence): SessionId[] {
  const live = sessions.all.filter((session) => session.agent === agent.name && session.status !== 'ended');
  const hosted = host ? sessions.hostedBy(host.pid).filter((session) => session.agent === agent.name) : [];
  if (!id) return idsOf(hosted.length > 0 ? hosted : live.filter((session) => !host || !session.host));
  if (!agent.variables.sharedWithSubagents) return [id];
  // A process that was started before `/clear` still has the old id, and some sub-agents have an id that is in no log.
  const isStale = hosted.length > 0 && !live.some((session) => session.id === id);
  const own = (isStale && hosted.find(({ parent }) => !idsOf(hosted).includes(parent ?? ''))?.id) || id;
  const pid = sessions.get(own)?.host?.pid;
  const subagents = live.filter((session) => session.parent === own && session.host?.pid === pid);
  return [own, ...idsOf(subagents)];
}

/** The candidates whose log shows this very command running, or failing that, the likeliest. */
function narrow(sessions: Sessions, candidates: SessionId[], ancestry: ProcessInfo[], words: string[]): SessionId[] {
  if (candidates.length < 2) return candidates;
  const now = Date.now();
  const running = sessions
    .commandsBetween(now, now)
    .filter(({ session, endedAt }) => !endedAt && candidates.includes(session));
  const runners = (matches: (command: Command) => boolean): SessionId[] => [
    ...new Set(running.filter(matches).map(({ session }) => session)),
  ];
  const delegators = new Set(candidates.map((id) => sessions.get(id)?.parent));
  const busy = candidates.filter((id) => sessions.get(id)?.status === 'busy');
  const choices = [
    runners(({ text }) => text !== '' && ancestry.some(({ commandLine }) => commandLine.endsWith(text))),
    runners(({ text }) => words.length > 0 && words.every((word) => text.includes(word))),
    // A sub-agent's command reaches its log late, so only a session that waits for one can be ruled out.
    busy.filter(
      (id) => !delegators.has(id) || running.some(({ session }) => session === id) || !sessions.get(id)?.inFlight,
    ),
  ];
  return choices.find((ids) => ids.length > 0) ?? candidates;
}

export function findCaller(sessions: Sessions, { words = [] }: CallerHint = {}): Caller {
  const ancestry = ancestors();
  const marked = agentEvidenceIn(environment(), () => ancestry);
  const nearest = nearestAgent(sessions, marked, ancestry);
  const possible = nearest ? [nearest] : marked;
  const [first] = possible;
  if (!first) return { kind: 'person' };

  const all = possible.flatMap((evidence) => candidatesOf(sessions, evidence));
  // A command that has lost its agent's variables, as under `env -i`, would look typed for lack of them.
  const isMarked = marked.some(({ agent }) => agent === first.agent);
  if (isMarked && possible.every((evidence) => isTypedByPerson(sessions, evidence, all, ancestry)))
    return { kind: 'person', evidence: 'typed', typedInto: all };

  const candidates = narrow(sessions, all, ancestry, words);
  const byProcess = first.id || !first.host ? 'variables' : 'ancestor';
  return {
    kind: 'agent',
    agent: sessions.get(candidates[0] ?? '')?.agent ?? first.agent.name,
    candidates,
    evidence: candidates.length < all.length ? 'running-command' : byProcess,
  };
}
