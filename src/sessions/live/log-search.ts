// Searches an agent's logs for sessions that no registry or hook has named, without a cost that grows with history.
import type { Agent, FoundLog } from '../../agents/agent.ts';
import { statOf } from '../../platform/disk.ts';
import type { SearchTimes } from './known-sessions.ts';
import type { Host } from './agent-processes.ts';

/** If an agent has no more logs than this, all are looked at every time. */
const FEW_LOGS = 100;
/** Among more folders than this, even a full search passes over those in which no log has lately begun. */
const FEW_FOLDERS = 20;
const FULL_SEARCH_INTERVAL = 15 * 60_000;
/** How long a switch to an old session, inside a running agent without hooks, can go unnoticed among many logs. */
const HOST_SEARCH_INTERVAL = 10_000;
/** How many ended sessions are read in one search because a live one may have taken over their work. */
const MAX_INHERITED = 30;
/** A file's time can lag the clock. */
export const FILE_CLOCK_SLACK = 50;

/** Of the sessions that have ended and left their work to nobody, only the newest of each agent are followed. */
export const RECENT = { sessions: 10, milliseconds: 86_400_000, bytes: 1024 * 1024 };

export interface Reasons {
  everything: boolean;
  /** A registry, a hook or the caller has named a session that was not known. */
  hasNews: boolean;
  /** The agent's processes that no registry or hook accounts for. */
  hosts: () => Host[];
  /** Those of them that may be hosting a session which is not known yet. */
  unexplained: (hosts: Host[]) => Host[];
  /** When the oldest session that a registry lists began. */
  liveSince: number;
  /** Set where the agent's processes cannot be seen. Any log that was written since then may be live. */
  hiddenSince?: number;
}

/** Agents name a project's folder after its path, each with its own lossy spelling. */
const lettersOf = (name: string): string => name.replace(/~[\da-f]{4}|[^a-z\d]/gi, '').slice(0, 100);

/** The folders in which one of the hosts could keep a log. */
function usedBy(hosts: Host[], folders: string[]): string[] {
  if (hosts.length === 0) return [];
  const places = new Set(hosts.map(({ hosting, cwd }) => (hosting === 'anywhere' ? undefined : cwd && lettersOf(cwd))));
  return folders.filter((folder) => {
    const name = folder.slice(folder.lastIndexOf('/') + 1);
    return places.has(undefined) || !name.startsWith('-') || places.has(lettersOf(name));
  });
}

/** Every log that a running agent may be hosting, some that a live session may have inherited, and the newest. */
function worthReading(logs: FoundLog[], hostedSince: number, inheritedSince: number): FoundLog[] {
  const recentSince = Date.now() - RECENT.milliseconds;
  const oldest = Math.min(hostedSince, inheritedSince, recentSince);
  const isWorthIt = ({ modifiedAt, bytes }: FoundLog, rank: number): boolean =>
    modifiedAt >= hostedSince ||
    (modifiedAt >= inheritedSince && rank < MAX_INHERITED) ||
    (modifiedAt >= recentSince && rank < RECENT.sessions && bytes < RECENT.bytes);
  return logs
    .filter(({ modifiedAt }) => modifiedAt >= oldest)
    .sort((a, b) => b.modifiedAt - a.modifiedAt)
    .filter(isWorthIt);
}

export function searchLogs(
  agent: Agent,
  roots: string[],
  last: SearchTimes | undefined,
  reasons: Reasons,
): { logs: FoundLog[]; times: SearchTimes } {
  const now = Date.now();
  const folders = (): string[] => roots.flatMap((root) => agent.folders(root));
  const changedSince = (time: number) => (folder: string) =>
    (agent.changedAt?.(folder) ?? statOf(folder)?.mtimeMs ?? 0) > time - FILE_CLOCK_SLACK;
  const choose = (logs: FoundLog[]): FoundLog[] => {
    if (reasons.everything || logs.length === 0) return logs;
    const hostedSince = Math.min(reasons.hiddenSince ?? Infinity, ...reasons.hosts().map(({ startedAt }) => startedAt));
    const inheritedSince = Math.max(last?.fullAt ?? 0, reasons.liveSince);
    return worthReading(logs, hostedSince - FILE_CLOCK_SLACK, inheritedSince - FILE_CLOCK_SLACK);
  };

  const isDue = !last || reasons.everything || Math.abs(now - last.fullAt) > FULL_SEARCH_INTERVAL;
  if (isDue || (last.logs <= FEW_LOGS && !agent.changedAt)) {
    const all = folders();
    const isWhole = reasons.everything || all.length <= FEW_FOLDERS;
    const lately = changedSince(Math.min(now - RECENT.milliseconds, reasons.liveSince));
    const chosen = isWhole ? all : [...new Set([...all.filter(lately), ...usedBy(reasons.hosts(), all)])];
    const logs = chosen.flatMap((folder) => agent.logsIn(folder));
    const count = chosen.length < all.length ? Math.max(logs.length, FEW_LOGS + 1) : logs.length;
    const isSame = !isDue && count === last.logs && logs.every(({ modifiedAt }) => modifiedAt < last.fullAt);
    return {
      logs: choose(logs),
      times: isSame ? last : { fullAt: now, logs: count, changesAt: now, hostsAt: now },
    };
  }

  const hosts = agent.changedAt ? [] : reasons.hosts();
  const mayHaveNews = reasons.hasNews || reasons.hiddenSince !== undefined;
  if (!agent.changedAt && !mayHaveNews && hosts.length === 0) return { logs: [], times: last };
  // Resuming a session changes no folder, so the logs that a running agent might have resumed are looked at too.
  const checksAll = now - last.hostsAt > HOST_SEARCH_INTERVAL;
  const doubtful = checksAll ? hosts : reasons.unexplained(hosts);
  const all = folders();
  // Between the checks of all, only a running agent can have begun a log that matters.
  const isNarrow = hosts.length > 0 && !checksAll && !mayHaveNews;
  const changed = (isNarrow ? usedBy(hosts, all) : all).filter(changedSince(last.changesAt));
  const chosen = [...new Set([...changed, ...usedBy(doubtful, all)])];
  const hostsAt = checksAll && hosts.length > 0 ? now : last.hostsAt;
  const next = { ...last, changesAt: changed.length > 0 && !isNarrow ? now : last.changesAt, hostsAt };
  return { logs: choose(chosen.flatMap((folder) => agent.logsIn(folder))), times: next };
}
