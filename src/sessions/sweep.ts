// Searches an agent's logs for sessions that no registry or hook has named, without a cost that grows with history.
import { basename } from 'node:path';
import type { Agent, FoundLog } from '../agents/agent.ts';
import { statOf } from '../store/files.ts';
import type { Host } from './machine.ts';
import type { Sweep } from './roster.ts';

/** So few logs are all looked at every time. */
const FEW_LOGS = 100;
const FULL_SWEEP_INTERVAL = 15 * 60_000;
/** How long a switch to an old session, inside a running agent without hooks, can go unnoticed among many logs. */
const HOST_SWEEP_INTERVAL = 10_000;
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
  /** Whether each of them could be hosting a session that is known already. */
  areExplained: (hosts: Host[]) => boolean;
  /** When the oldest session that a registry lists began. */
  liveSince: number;
}

/** Agents name a project's folder after its path, each with its own lossy spelling. */
const lettersOf = (name: string): string => name.replace(/~[\da-f]{4}|[^a-z\d]/gi, '').slice(0, 100);

const mayUse = ({ hosting, cwd }: Host, folder: string): boolean =>
  hosting === 'anywhere' ||
  cwd === undefined ||
  !basename(folder).startsWith('-') ||
  lettersOf(basename(folder)) === lettersOf(cwd);

function worthReading(logs: FoundLog[], since: number, now: number): FoundLog[] {
  const recent = logs.filter(({ modifiedAt }) => modifiedAt >= Math.min(since, now - RECENT.milliseconds));
  return recent
    .sort((a, b) => b.modifiedAt - a.modifiedAt)
    .filter(({ modifiedAt, bytes }, rank) => modifiedAt >= since || (rank < RECENT.sessions && bytes < RECENT.bytes));
}

export function sweep(
  agent: Agent,
  roots: string[],
  last: Sweep | undefined,
  reasons: Reasons,
): { logs: FoundLog[]; sweep: Sweep } {
  const now = Date.now();
  const folders = (): string[] => roots.flatMap((root) => agent.folders(root));
  const changedSince = (time: number) => (folder: string) =>
    (agent.changedAt?.(folder) ?? statOf(folder)?.mtimeMs ?? 0) > time - FILE_CLOCK_SLACK;
  const choose = (logs: FoundLog[]): FoundLog[] => {
    if (reasons.everything || logs.length === 0) return logs;
    const since = Math.min(last?.fullAt ?? reasons.liveSince, ...reasons.hosts().map(({ startedAt }) => startedAt));
    return worthReading(logs, since - FILE_CLOCK_SLACK, now);
  };

  const isDue = !last || reasons.everything || Math.abs(now - last.fullAt) > FULL_SWEEP_INTERVAL;
  if (isDue || (last.logs <= FEW_LOGS && !agent.changedAt)) {
    const logs = folders().flatMap((folder) => agent.logsIn(folder));
    const isSame = !isDue && logs.length === last.logs && logs.every(({ modifiedAt }) => modifiedAt < last.fullAt);
    return {
      logs: choose(logs),
      sweep: isSame ? last : { fullAt: now, logs: logs.length, changesAt: now, hostsAt: now },
    };
  }

  const hosts = agent.changedAt ? [] : reasons.hosts();
  if (!agent.changedAt && !reasons.hasNews && hosts.length === 0) return { logs: [], sweep: last };
  // Resuming a session changes no folder, so the logs that a running agent might have resumed are looked at too.
  const checksHosts = hosts.length > 0 && (now - last.hostsAt > HOST_SWEEP_INTERVAL || !reasons.areExplained(hosts));
  const isChanged = changedSince(last.changesAt);
  const chosen = folders().filter(
    (folder) => isChanged(folder) || (checksHosts && hosts.some((host) => mayUse(host, folder))),
  );
  const next = chosen.length > 0 ? { ...last, changesAt: now, hostsAt: checksHosts ? now : last.hostsAt } : last;
  return { logs: choose(chosen.flatMap((folder) => agent.logsIn(folder))), sweep: next };
}
