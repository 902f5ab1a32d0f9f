// Catches up on every agent's logs. It needs no watcher, and takes no lock: gates that race write the same cache.
import { AGENTS } from '../agents/index.ts';
import { logPlacesOf } from '../agents/log-places.ts';
import type { Config } from '../config/config.ts';
import { keyOf } from '../files/key.ts';
import type { Repository } from '../model/worktree.ts';
import { isRunning } from '../platform/processes.ts';
import { withCachedLookups } from '../platform/scope.ts';
import { Cache } from './activity/cache.ts';
import { pruneRecords, recordsChangedSince, type SessionRecord } from './activity/hook-records.ts';
import { cacheNameOf } from './activity/parsed-log.ts';
import { discover } from './live/discovery.ts';
import { type Known, parseRoster, type Roster } from './live/known-sessions.ts';
import { link } from './live/lineage.ts';
import { Liveness } from './live/liveness.ts';
import { type Member, memberOf } from './live/loaded-session.ts';
import { FILE_CLOCK_SLACK, RECENT } from './live/log-search.ts';
import { Machine } from './live/machine.ts';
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

function newRecords(roster: Roster, everything: boolean): SessionRecord[] {
  const now = Date.now();
  const records = recordsChangedSince(everything ? 0 : roster.recordsAt - FILE_CLOCK_SLACK);
  if (records.length > 0) roster.recordsAt = now;
  return records.filter(
    ({ at, ended, host }) => everything || at > now - HOUR || (!ended && host && isRunning(host) !== false),
  );
}

/** The live sessions, those whose work a live one holds, and the few that ended last. */
function worthRemembering(members: Member[], sessions: Sessions, isHidden: boolean): Known[] {
  const ranks = new Map<string, number>();
  return members.flatMap(({ known, session }) => {
    const { id, agent, status, host, lastActiveAt } = session;
    if (!sessions.holder(id)) {
      const rank = (ranks.get(agent) ?? 0) + 1;
      ranks.set(agent, rank);
      if (rank > RECENT.sessions || lastActiveAt < Date.now() - RECENT.milliseconds) return [];
    }
    const endedAfter = status !== 'ended' ? undefined : isHidden ? known.endedAfter : lastActiveAt;
    return { id, agent, path: known.path, host: host ?? known.host, starter: known.starter, endedAfter };
  });
}

function pruneDaily(roster: Roster, cache: Cache): void {
  const now = Date.now();
  if (now - roster.prunedAt < 24 * HOUR) return;
  const ids = roster.known.map(({ id }) => id);
  cache.prune(now - KEPT_MILLISECONDS, new Set(ids.map(cacheNameOf)));
  pruneRecords(now - KEPT_MILLISECONDS, ids);
  roster.prunedAt = now;
}

function catchUp(config: Config, { repository, everything = false }: LoadOptions): Sessions {
  const [cache, machine] = [new Cache(repository), new Machine()];
  const agents = AGENTS.map((agent) => ({ agent, places: logPlacesOf(agent, config) }));
  // Callers whose variables name other homes see other sessions, and keep a roster of their own.
  const rosterName = `roster-${keyOf(agents.flatMap(({ places }) => places.roots).join('\0'))}`;
  const saved = cache.read(rosterName)?.toString();
  const roster = parseRoster(saved);
  const search = { cache, machine, roster, records: newRecords(roster, everything), everything };

  const members = agents.flatMap(({ agent, places }) => {
    const candidates = discover(agent, places, search);
    const liveness = new Liveness(candidates, machine, config.idleMinutes);
    return candidates.flatMap((candidate) => memberOf(candidate, liveness.of(candidate)) ?? []);
  });
  members.sort((a, b) => b.session.lastActiveAt - a.session.lastActiveAt);
  link(members);
  const sessions = viewOf(members);

  roster.known = worthRemembering(members, sessions, machine.isHidden).sort((a, b) => (a.id < b.id ? -1 : 1));
  pruneDaily(roster, cache);
  const text = JSON.stringify(roster);
  if (text !== saved) cache.write(rosterName, text);
  return sessions;
}

export const loadSessions = (config: Config, options: LoadOptions = {}): Sessions =>
  withCachedLookups(() => catchUp(config, options));
