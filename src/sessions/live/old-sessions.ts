// Finds sessions that ended too long ago to be followed, by the names of their logs.
import type { Agent } from '../../agents/agent.ts';
import type { Cache } from '../activity/cache.ts';
import { hasPrefix } from '../ids.ts';
import { readSession } from './discovery.ts';
import { ENDED } from './liveness.ts';
import { type LoadedSession, loadedSessionOf } from './loaded-session.ts';

/** A prefix that fits more logs than this is ambiguous whichever of them are read. */
const MOST_READ = 20;

export function findOldSessions(agent: Agent, roots: string[], prefix: string, cache: Cache): LoadedSession[] {
  return roots
    .flatMap((root) => agent.folders(root))
    .flatMap((folder) => agent.logsIn(folder).filter(({ id }) => hasPrefix(id, prefix)))
    .sort((a, b) => b.modifiedAt - a.modifiedAt)
    .slice(0, MOST_READ)
    .flatMap(
      ({ id, path }) => loadedSessionOf(readSession(agent, { id, agent: agent.name, path }, cache), ENDED) ?? [],
    );
}
