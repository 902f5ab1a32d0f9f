// Links a session to its successor: the conversation that a person started in its place, with `/clear` or `/new`.
import type { ProcessRef } from '../../model/session.ts';
import { startTimeOf } from '../../platform/processes.ts';
import { type AgentProcesses, couldHost, type Host } from './agent-processes.ts';
import { delegatorOf, isSameProcess, wasSeenToEnd } from './liveness.ts';
import type { LoadedSession } from './loaded-session.ts';

const hostOf = ({ session, record, known }: LoadedSession): ProcessRef | undefined =>
  session.host ?? known.host ?? record?.host;

const shareProcess = (a: LoadedSession, b: LoadedSession): boolean => a.pids.some((pid) => b.pids.includes(pid));

/** The ended sessions that were in this one's terminal before it. */
function endedBefore(next: LoadedSession, ended: LoadedSession[]): LoadedSession[] {
  const { agent, session, record, parsed, hostedSince } = next;
  const host = hostOf(next);
  if (session.host && agent.hosting([]) === 'one') {
    const processStart = startTimeOf(session.host) ?? Infinity;
    const ranJustBefore = ({ session: { cwd, lastActiveAt }, hasRegistry }: LoadedSession): boolean =>
      !hasRegistry && cwd === session.cwd && processStart < lastActiveAt && lastActiveAt <= session.startedAt;
    const earlier = ended.filter((other) =>
      hostOf(other) ? isSameProcess(host, hostOf(other)) : ranJustBefore(other),
    );
    if (earlier.length > 0) return earlier;
  }
  const clearedAt = record?.clearedAt ?? parsed.summary.clearedAt;
  if (clearedAt === undefined) return [];
  const fits = (other: LoadedSession): boolean =>
    other !== next &&
    !other.successor &&
    other.session.lastActiveAt <= clearedAt &&
    (host && hostOf(other)
      ? isSameProcess(host, hostOf(other))
      : other.session.cwd === session.cwd && other.session.lastActiveAt >= hostedSince);
  return ended.filter(fits).slice(0, 1);
}

/** The processes in which a person may have begun this conversation. None if a server runs it for unknown clients. */
function terminalsOf({ pids, session }: LoadedSession, hosts: Host[], live: LoadedSession[]): Host[] {
  const own = hosts.filter(({ pid }) => pids.includes(pid));
  const isBusyElsewhere = ({ pid }: Host): boolean => live.some((other) => other.session.host?.pid === pid);
  const isClient = (host: Host): boolean =>
    host.hosting !== 'anywhere' && !isBusyElsewhere(host) && couldHost(host, [session.cwd], session.startedAt);
  if (own.some(({ isDaemon }) => isDaemon)) return hosts.filter(isClient);
  return own.some(({ hosting }) => hosting === 'anywhere')
    ? []
    : own.filter((host) => host.startedAt <= session.startedAt);
}

/**
 * Some agents keep the old conversation open and say nothing. A terminal shows one conversation at a time, so one that
 * begins while every terminal already has one takes the place of another. That other one has been idle ever since.
 */
function leftOpenBefore(next: LoadedSession, live: LoadedSession[], findHosts: () => Host[]): LoadedSession[] {
  const { startedAt, cwd } = next.session;
  const open = live
    .filter((one) => shareProcess(one, next))
    .filter(({ session, successor }) => !successor && session.startedAt < startedAt && session.cwd === cwd);
  const left = open.filter(({ session }) => session.status === 'idle' && session.lastActiveAt <= startedAt);
  if (left.length === 0) return [];
  const terminals = terminalsOf(next, findHosts(), live).sort((a, b) => b.startedAt - a.startedAt);
  const [newest] = terminals;
  if (!newest) return [];
  if (terminals.length === 1) return left.filter(({ session }) => session.lastActiveAt >= newest.startedAt);
  const newestFirst = open.toReversed();
  const areAllTaken = terminals.every((host, at) => host.startedAt <= (newestFirst[at]?.session.startedAt ?? -1));
  // If several have been idle, nothing tells in whose terminal it began. They stay peers until the others go on.
  return areAllTaken && left.length === 1 ? left : [];
}

function linkWithinAgent(all: LoadedSession[], findHosts: () => Host[]): void {
  const ended = all.filter(({ session }) => session.status === 'ended');
  for (const next of all) for (const earlier of endedBefore(next, ended)) earlier.successor = next.session.id;
  // The terminals that showed a succession may have gone, or be hidden from this look.
  const isStillLeft = (one: LoadedSession): boolean =>
    ended.includes(one) ||
    (one.session.status === 'idle' &&
      all.some((next) => next.session.id === one.known.successor && shareProcess(one, next)));
  for (const earlier of all.filter(wasSeenToEnd).filter(isStillLeft)) earlier.successor ??= earlier.known.successor;

  const live = all.filter((one) => !ended.includes(one)).sort((a, b) => a.session.startedAt - b.session.startedAt);
  for (const next of live)
    for (const earlier of leftOpenBefore(next, live, findHosts)) earlier.successor = next.session.id;
  for (const replaced of live.filter(({ successor }) => successor)) {
    replaced.known.host = replaced.session.host;
    replaced.pids = [];
    Object.assign(replaced.session, { status: 'ended', host: undefined });
  }
}

/** @param all with the most recently active first */
export function linkSuccessors(all: LoadedSession[], processes: AgentProcesses): void {
  for (const agent of new Set(all.map((one) => one.agent))) {
    const topLevel = all.filter((one) => one.agent === agent && !delegatorOf(one));
    linkWithinAgent(topLevel, () => processes.hostsOf(agent));
  }
}
