// Decides which of an agent's sessions to read: those known before, those that something names, and those found.
import { existsSync } from 'node:fs';
import type { Agent, Registered } from '../../agents/agent.ts';
import type { LogPlaces } from '../../agents/log-places.ts';
import { extended } from '../../model/objects.ts';
import type { SessionId } from '../../model/session.ts';
import { once } from '../../platform/lazy.ts';
import { isWithin } from '../../platform/paths.ts';
import { environment } from '../../platform/scope.ts';
import type { Cache } from '../activity/cache.ts';
import { readSessionRecord, type SessionRecord } from '../activity/hook-records.ts';
import { ParsedLog } from '../activity/parsed-log.ts';
import { type AgentProcesses, couldHost, type Host } from './agent-processes.ts';
import type { KnownSession, KnownSessions } from './known-sessions.ts';
import { searchLogs } from './log-search.ts';

/** All the evidence about one session. */
export interface FoundSession {
  agent: Agent;
  known: KnownSession;
  parsed: ParsedLog;
  record?: SessionRecord;
  registered?: Registered;
  /** Its agent's registry would list it if it were live. */
  hasRegistry: boolean;
}

export interface Search {
  cache: Cache;
  processes: AgentProcesses;
  /** Its `searches` are brought up to date. */
  earlier: KnownSessions;
  /** The hooks' records that have changed since the last look. */
  records: SessionRecord[];
  everything: boolean;
  /** Where processes are hidden, a session that has worked since this time counts as live. */
  activeSince: number;
}

export const writtenAt = ({ parsed: { log, summary } }: FoundSession): number =>
  Math.max(log?.modifiedAt ?? 0, summary.lastActiveAt ?? summary.startedAt ?? 0);

export const workingFolders = ({ parsed: { summary }, record }: FoundSession): (string | undefined)[] => [
  summary.firstCwd,
  summary.cwd,
  record?.cwd,
];

/** The agent's processes that no hook or registry has named, and that may therefore host any session. */
export function unnamedHosts(agent: Agent, processes: AgentProcesses, found: FoundSession[]): Host[] {
  const hooked = new Set(found.map(({ record }) => `${record?.host?.pid} ${record?.host?.start}`));
  const listed = new Set(found.map(({ registered }) => registered?.seen && registered.host?.pid));
  return processes.hostsOf(agent).filter(({ pid, start }) => !hooked.has(`${pid} ${start}`) && !listed.has(pid));
}

/** Catches up on a session's log and on what the hooks recorded of it. */
export function readSession(agent: Agent, known: KnownSession, cache: Cache): FoundSession {
  const { id } = known;
  const record = readSessionRecord(id);
  const path = known.path ?? record?.log;
  const parsed = new ParsedLog(id, path ? agent.open({ id, path }) : undefined, cache, agent.isReadableFromAnyTurn);
  return { agent, known: { ...known, path: parsed.log?.path }, parsed, record, hasRegistry: false };
}

/** The processes that could host fewer known sessions than there are processes that could host those. */
function unexplained(hosts: Host[], found: FoundSession[]): Host[] {
  const sessions = found.map((one) => ({ folders: workingFolders(one), at: writtenAt(one) }));
  // A copy has its folder at hand, and each is compared with every other.
  const places = hosts.map((host) => ({ ...host }));
  return places.filter((host) => {
    const hosted = sessions.filter(({ folders, at }) => couldHost(host, folders, at));
    return (
      hosted.length < places.filter(({ cwd, startedAt }) => cwd === host.cwd && startedAt >= host.startedAt).length
    );
  });
}

export function discover(agent: Agent, { homes, roots }: LogPlaces, search: Search): FoundSession[] {
  const { cache, processes, earlier, everything } = search;
  const before = new Map(earlier.sessions.filter((one) => one.agent === agent.name).map((one) => [one.id, one]));
  const records = search.records.filter((record) => record.agent === agent.name);
  const own = processes.callers.find((caller) => caller.agent === agent)?.id;
  // Few people have all the agents.
  if (before.size === 0 && records.length === 0 && !own && ![...homes, ...roots].some(existsSync)) return [];
  const registries = homes.map((home) => ({ home, list: agent.registry?.list(home) })).filter(({ list }) => list);
  const hasRegistry = (path?: string): boolean =>
    !agent.registry?.isPartial && registries.some(({ home }) => !path || isWithin(home, path));
  const found = new Map<SessionId, FoundSession>();

  function add(id: SessionId, given?: string, listed?: Registered): void {
    const old = found.get(id);
    if (old && (old.parsed.log || !given)) return;
    const path = given ?? before.get(id)?.path;
    const session = readSession(agent, { ...before.get(id), id, agent: agent.name, path }, cache);
    const registered = listed ?? old?.registered;
    if (!session.parsed.log && !session.record && !registered) return;
    found.set(id, extended(session, { registered, hasRegistry: hasRegistry(path ?? session.record?.log) }));
  }

  for (const { home, list = [] } of registries) {
    for (const session of list) {
      // Crashes leave entries behind for good, and their logs are history.
      if (session.goneUnlessHidden && !processes.isIsolated()) continue;
      add(session.id, before.get(session.id)?.path ?? agent.registry?.logOf(home, session), session);
    }
  }
  const starts = [...found.values()].map(({ registered, parsed }) => registered?.startedAt ?? parsed.summary.startedAt);
  for (const { id, log } of records) add(id, log);
  for (const id of before.keys()) add(id);
  if (own) add(own, agent.variables.log && environment()[agent.variables.log]);

  const isNews = (id: SessionId): boolean => !before.has(id) || !found.get(id)?.parsed.log;
  const isCovered = roots.every((root) => hasRegistry(root) || agent.folders(root).length === 0);
  const named = [...found.values()];
  const { logs, times } = searchLogs(agent, roots, earlier.searches[agent.name], {
    everything,
    liveSince: Math.min(...starts.map((start) => start ?? Infinity)),
    hasNews: [...found.keys(), ...(own ? [own] : [])].some(isNews),
    hiddenSince: !isCovered && processes.areHidden() ? search.activeSince : undefined,
    hosts: once(() => (isCovered ? [] : unnamedHosts(agent, processes, named))),
    unexplained: (hosts) => unexplained(hosts, named),
  });
  earlier.searches[agent.name] = times;
  for (const { id, path } of logs) add(id, path);

  for (const { known, parsed, registered } of [...found.values()]) {
    // The sub-agents of a session that had ended by the last look are known already.
    const isSettled = !everything && !registered && known.endedAfter !== undefined;
    if (!known.path || parsed.summary.parent || isSettled) continue;
    for (const { id, path } of agent.subagentLogs?.({ id: known.id, path: known.path }) ?? []) add(id, path);
    for (const id of parsed.summary.subagents ?? []) add(id, known.path);
  }
  return [...found.values()];
}
