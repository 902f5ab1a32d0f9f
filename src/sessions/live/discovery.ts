// Decides which of an agent's sessions to read: those known before, those that something names, and those found.
import type { Agent, Registered } from '../../agents/agent.ts';
import type { LogPlaces } from '../../agents/log-places.ts';
import type { SessionId } from '../../model/session.ts';
import { isWithin } from '../../platform/paths.ts';
import { environment } from '../../platform/scope.ts';
import type { Cache } from '../activity/cache.ts';
import { readSessionRecord, type SessionRecord } from '../activity/hook-records.ts';
import { Ledger } from '../activity/parsed-log.ts';
import type { Known, Roster } from './known-sessions.ts';
import { sweep } from './log-search.ts';
import { couldHost, type Host, type Machine } from './machine.ts';

/** All the evidence about one session. */
export interface Candidate {
  agent: Agent;
  known: Known;
  ledger: Ledger;
  record?: SessionRecord;
  registered?: Registered;
  /** Its agent's registry would list it if it were live. */
  hasRegistry: boolean;
}

export interface Search {
  cache: Cache;
  machine: Machine;
  /** Its `sweeps` are brought up to date. */
  roster: Roster;
  /** The hooks' records that have changed since the last look. */
  records: SessionRecord[];
  everything: boolean;
}

export const writtenAt = ({ ledger: { log, head } }: Candidate): number =>
  Math.max(log?.modifiedAt ?? 0, head.summary.lastActiveAt ?? head.summary.startedAt ?? 0);

export const foldersOf = ({ ledger: { head }, record }: Candidate): (string | undefined)[] => [
  head.summary.firstCwd,
  head.summary.cwd,
  record?.cwd,
];

/** The agent's processes that no hook has reported, and that may therefore host any session. */
export const unhookedHosts = (agent: Agent, machine: Machine, candidates: Iterable<Candidate>): Host[] => {
  const hooked = new Set([...candidates].map(({ record }) => `${record?.host?.pid} ${record?.host?.start}`));
  return machine.hostsOf(agent).filter(({ pid, start }) => !hooked.has(`${pid} ${start}`));
};

export function discover(agent: Agent, { homes, roots }: LogPlaces, search: Search): Candidate[] {
  const { cache, machine, roster, everything } = search;
  const before = new Map(roster.known.filter((known) => known.agent === agent.name).map((known) => [known.id, known]));
  const registries = homes.map((home) => ({ home, list: agent.registry?.list(home) })).filter(({ list }) => list);
  const hasRegistry = (path?: string): boolean => registries.some(({ home }) => !path || isWithin(home, path));
  const found = new Map<SessionId, Candidate>();

  function add(id: SessionId, given?: string, registered?: Registered): void {
    const earlier = found.get(id);
    if (earlier && (earlier.ledger.log || !given)) return;
    const record = earlier?.record ?? readSessionRecord(id);
    const known = { ...before.get(id), id, agent: agent.name };
    const path = given ?? known.path ?? record?.log;
    const ledger = new Ledger(id, path ? agent.open({ id, path }) : undefined, cache);
    known.path = ledger.log?.path;
    if (!ledger.log && !record && !registered && !earlier) return;
    found.set(id, {
      agent,
      known,
      ledger,
      record,
      registered: registered ?? earlier?.registered,
      hasRegistry: hasRegistry(path),
    });
  }

  for (const { home, list = [] } of registries) {
    for (const session of list) {
      // Crashes leave entries behind for good, and their logs are history.
      if (session.goneUnlessHidden && !machine.isHidden) continue;
      add(session.id, before.get(session.id)?.path ?? agent.registry?.logOf(home, session), session);
    }
  }
  const liveSince = Math.min(
    ...[...found.values()].map(
      ({ registered, ledger }) => registered?.startedAt ?? ledger.head.summary.startedAt ?? Infinity,
    ),
  );
  for (const { id, log } of search.records.filter((record) => record.agent === agent.name)) add(id, log);
  for (const id of before.keys()) add(id);
  const own = machine.signs.find((sign) => sign.agent === agent)?.id;
  if (own) add(own, agent.variables.log && environment()[agent.variables.log]);

  const isNews = (id: SessionId): boolean => !before.has(id) || !found.get(id)?.ledger.log;
  const isCovered = roots.every((root) => hasRegistry(root) || agent.folders(root).length === 0);
  const result = sweep(agent, roots, roster.sweeps[agent.name], {
    everything,
    liveSince,
    hasNews: [...found.keys(), ...(own ? [own] : [])].some(isNews),
    hosts: () => (isCovered ? [] : unhookedHosts(agent, machine, found.values())),
    isExplained: (host, hosts) => {
      const hosted = [...found.values()].filter((one) => couldHost(host, foldersOf(one), writtenAt(one)));
      return (
        hosted.length >= hosts.filter(({ cwd, startedAt }) => cwd === host.cwd && startedAt >= host.startedAt).length
      );
    },
  });
  roster.sweeps[agent.name] = result.sweep;
  for (const { id, path } of result.logs) add(id, path);

  for (const { known, ledger, registered } of [...found.values()]) {
    // The sub-agents of a session that has long been still are known already.
    if (!known.path || ledger.head.summary.parent || (!everything && !registered && known.endedAfter !== undefined))
      continue;
    for (const { id, path } of agent.subagentLogs?.({ id: known.id, path: known.path }) ?? []) add(id, path);
  }
  return [...found.values()];
}
