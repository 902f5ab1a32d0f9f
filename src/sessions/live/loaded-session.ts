// Turns the evidence about a session into what the rest of elbowroom sees of it.
import { extended } from '../../model/objects.ts';
import type { ProcessRef, Session, SessionId } from '../../model/session.ts';
import { realPath } from '../../platform/paths.ts';
import { startTimeOf } from '../../platform/processes.ts';
import type { FoundSession } from './discovery.ts';
import { delegatorOf, lastActiveAt, type Life } from './liveness.ts';

/** A session, with the evidence from which it was made. */
export interface LoadedSession extends FoundSession {
  session: Session;
  /** The processes that host it, or could. */
  pids: number[];
  /** The likeliest of them. */
  likelyHost?: ProcessRef;
  /** When that started. Whatever the log left unfinished before then is not running now. */
  hostedSince: number;
  /** The conversation that a person started in its place. */
  successor?: SessionId;
}

/** Process start times are known only to a few ticks. */
const START_SLACK = 100;

function hostOf(
  { host, possibleHosts = [] }: Life,
  startedAt: number,
): { likelyHost?: ProcessRef; hostedSince: number } {
  if (host) return { likelyHost: host, hostedSince: (startTimeOf(host) ?? 0) - START_SLACK };
  const byAge = possibleHosts.toSorted((a, b) => a.startedAt - b.startedAt);
  const likelyHost = byAge.length === 1 ? byAge[0] : byAge.findLast((one) => one.startedAt <= startedAt);
  return { likelyHost, hostedSince: (byAge[0]?.startedAt ?? 0) - START_SLACK };
}

/** Undefined where nothing says in which folder the session runs, as for a log that is empty or garbage. */
export function loadedSessionOf(found: FoundSession, life: Life): LoadedSession | undefined {
  const { agent, known, parsed, record, registered } = found;
  const { summary, inFlight } = parsed;
  const reportedCwd = registered?.cwd ?? record?.cwd;
  const cwd = summary.cwd ?? (reportedCwd && realPath(reportedCwd));
  if (!cwd) return undefined;

  const activeAt = lastActiveAt(found);
  const startedAt = summary.startedAt ?? activeAt;
  const { likelyHost, hostedSince } = hostOf(life, startedAt);
  const isWorking = (summary.busy || inFlight !== undefined) && activeAt >= hostedSince;
  const isBusy = life.isLive && (registered?.busy ?? isWorking);
  const { id, path } = known;
  const session: Session = {
    id,
    agent: agent.name,
    cwd,
    get name() {
      return summary.title ?? (path && agent.titleOf?.({ id, path }));
    },
    get title() {
      return session.name ?? summary.firstPrompt;
    },
    status: !life.isLive ? 'ended' : isBusy ? 'busy' : 'idle',
    parent: delegatorOf(found),
    log: path,
    host: life.isLive ? life.host : undefined,
    hooked: record !== undefined,
    startedAt,
    lastActiveAt: activeAt,
    lastPrompt: summary.lastPrompt,
    lastReply: summary.lastReply,
    inFlight: isBusy && inFlight && inFlight.since >= hostedSince ? inFlight : undefined,
  };
  const pids = life.host ? [life.host.pid] : (life.possibleHosts ?? []).map(({ pid }) => pid);
  return extended(found, { session, pids: life.isLive ? pids : [], likelyHost, hostedSince });
}
