// Catches up on every agent's logs. It needs no watcher, and takes no lock: gates that race write the same cache.
import { AGENTS } from '../agents/index.ts';
import { logPlacesOf } from '../agents/log-places.ts';
import type { Config } from '../config/config.ts';
import { keyOf } from '../files/key.ts';
import type { Repository } from '../model/worktree.ts';
import { isRunning } from '../platform/processes.ts';
import { withCachedLookups } from '../platform/scope.ts';
import { Cache, cacheNameOf } from './activity/cache.ts';
import { pruneRecords, recordsChangedSince, type SessionRecord } from './activity/hook-records.ts';
import { AgentProcesses } from './live/agent-processes.ts';
import { discover } from './live/discovery.ts';
import { type KnownSession, type KnownSessions, parseKnownSessions } from './live/known-sessions.ts';
import { Liveness } from './live/liveness.ts';
import { type LoadedSession, loadedSessionOf } from './live/loaded-session.ts';
import { FILE_CLOCK_SLACK, RECENT } from './live/log-search.ts';
import { findOldSessions } from './live/old-sessions.ts';
import { linkParents } from './live/parents.ts';
import { linkSuccessors } from './live/successors.ts';
import type { Sessions } from './sessions.ts';
import { viewOf } from './view.ts';

const HOUR = 3_600_000;
const KEPT_MILLISECONDS = 14 * 24 * HOUR;

export interface LoadOptions {
  /** Its git folder holds the cache where a sandbox forbids the usual one. */
  repository?: Repository;
  /** Also reads the sessions that ended long ago, however many there are. */
  everything?: boolean;
}

function newRecords(earlier: KnownSessions, everything: boolean): SessionRecord[] {
  const now = Date.now();
  const records = recordsChangedSince(everything ? 0 : earlier.recordsAt - FILE_CLOCK_SLACK);
  if (records.length > 0) earlier.recordsAt = now;
  return records.filter(
    ({ at, ended, host }) => everything || at > now - HOUR || (!ended && host && isRunning(host) !== false),
  );
}

/** The live sessions, those whose work a live one holds, and the few that ended last. */
function worthRemembering(all: LoadedSession[], sessions: Sessions, processes: AgentProcesses): KnownSession[] {
  const ranks = new Map<string, number>();
  const kept = all.flatMap(({ known, session, successor }) => {
    const { id, agent, status, host, lastActiveAt } = session;
    if (!sessions.holder(id)) {
      const rank = (ranks.get(agent) ?? 0) + 1;
      ranks.set(agent, rank);
      if (rank > RECENT.sessions || lastActiveAt < Date.now() - RECENT.milliseconds) return [];
    }
    const endedAfter = status !== 'ended' ? undefined : processes.areHidden() ? known.endedAfter : lastActiveAt;
    const { path, starter, askedHost } = known;
    return { id, agent, path, host: host ?? known.host, starter, askedHost, successor, endedAfter };
  });
  return kept.sort((a, b) => (a.id < b.id ? -1 : 1));
}

function pruneDaily(known: KnownSessions, cache: Cache): void {
  const now = Date.now();
  if (now - known.prunedAt < 24 * HOUR) return;
  const ids = known.sessions.map(({ id }) => id);
  cache.prune(KEPT_MILLISECONDS, new Set(ids.map(cacheNameOf)));
  pruneRecords(KEPT_MILLISECONDS, ids);
  known.prunedAt = now;
}

function catchUp(config: Config, options: LoadOptions): Sessions {
  const { repository, everything = false } = options;
  const [cache, processes] = [new Cache(repository), new AgentProcesses()];
  const agents = AGENTS.map((agent) => ({ agent, places: logPlacesOf(agent, config) }));
  // Callers whose variables name other homes see other sessions, and keep a list of their own.
  const listName = `known-${keyOf(agents.flatMap(({ places }) => places.roots).join('\0'))}`;
  const saved = cache.read(listName)?.toString();
  const earlier = parseKnownSessions(saved);
  const activeSince = Date.now() - config.idleMinutes * 60_000;
  const search = { cache, processes, earlier, records: newRecords(earlier, everything), everything, activeSince };

  const all = agents.flatMap(({ agent, places }) => {
    const found = discover(agent, places, search);
    const liveness = new Liveness(found, processes, activeSince);
    return found.flatMap((one) => loadedSessionOf(one, liveness.of(one)) ?? []);
  });
  all.sort((a, b) => b.session.lastActiveAt - a.session.lastActiveAt);
  linkParents(all);
  linkSuccessors(all, processes);
  const sessions = viewOf(all, {
    reload: () => loadSessions(config, options),
    findOld: (prefix) => agents.flatMap(({ agent, places }) => findOldSessions(agent, places.roots, prefix, cache)),
  });

  earlier.sessions = worthRemembering(all, sessions, processes);
  pruneDaily(earlier, cache);
  const text = JSON.stringify(earlier);
  if (text !== saved) cache.write(listName, text);
  return sessions;
}

export const loadSessions = (config: Config, options: LoadOptions = {}): Sessions =>
  withCachedLookups(() => catchUp(config, options));
