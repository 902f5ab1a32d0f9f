// Whether each of an agent's sessions is live, by the best evidence that there is.
import type { ProcessRef, SessionId } from '../../model/session.ts';
import { isRunning, processRef } from '../../platform/processes.ts';
import { type AgentProcesses, couldHost, type Host } from './agent-processes.ts';
import { type FoundSession, unnamedHosts, workingFolders, writtenAt } from './discovery.ts';

export interface Life {
  isLive: boolean;
  /** The process that is known to host it. */
  host?: ProcessRef;
  /** Where that is not known, those that could. */
  possibleHosts?: Host[];
}

export const ENDED: Life = { isLive: false };
/** A log's last rows can follow the hook that reports the end. */
const LAST_ROWS_MILLISECONDS = 2000;
const DEEPEST_SUBAGENT = 10;

export const lastActiveAt = ({ parsed: { summary }, record, registered }: FoundSession): number =>
  summary.lastActiveAt ?? summary.startedAt ?? record?.startedAt ?? registered?.startedAt ?? 0;

/** The session inside whose process it runs as a sub-agent. */
export const delegatorOf = ({ parsed, record }: FoundSession): SessionId | undefined =>
  parsed.summary.parent ?? record?.parent;

export const isSameProcess = (a?: ProcessRef, b?: ProcessRef): boolean =>
  !!a && a.pid === b?.pid && a.start === b.start;

/** Whether an earlier look saw it end, and it has done nothing since. */
export const wasSeenToEnd = (found: FoundSession): boolean => found.known.endedAfter === lastActiveAt(found);

const hasReportedEnd = (found: FoundSession): boolean =>
  !!found.record?.ended && lastActiveAt(found) <= found.record.at + LAST_ROWS_MILLISECONDS;

export class Liveness {
  readonly #byId: Map<SessionId, FoundSession>;
  readonly #lives = new Map<FoundSession, Life>();
  #unnamed?: Host[];

  /**
   * @param all the sessions of one agent
   * @param activeSince a session that nothing else speaks for is live if it has worked since then
   */
  constructor(
    readonly all: FoundSession[],
    readonly processes: AgentProcesses,
    readonly activeSince: number,
  ) {
    this.#byId = new Map(all.map((found) => [found.known.id, found]));
  }

  of(found: FoundSession): Life {
    const settled = this.#lives.get(found);
    if (settled) return settled;
    // Set first, so that damaged logs that name each other as parents cannot loop.
    this.#lives.set(found, ENDED);
    const life = this.#judge(found);
    this.#lives.set(found, life);
    return life;
  }

  #judge(found: FoundSession): Life {
    const { agent, registered, hasRegistry, record } = found;
    if (registered?.seen) return { isLive: true, host: registered.host };
    const delegator = delegatorOf(found);
    if (delegator && !(hasRegistry && agent.registry?.listsSubagents)) return this.#asSubagent(found, delegator);
    if (hasReportedEnd(found)) return ENDED;
    if (registered) return this.#unseen(found, registered.host);
    if (hasRegistry) return ENDED;

    const host = record?.ended ? undefined : record?.host;
    if (!host) return this.#byProcesses(found);
    const running = isRunning(host);
    if (running) return this.#isReplaced(found) ? ENDED : { isLive: true, host };
    if (running === undefined) return this.#unseen(found, host);
    // Where processes cannot be listed, the system still says for sure that one is gone.
    const mayBeResumed = !this.processes.areHidden() || this.processes.isIsolated() || this.#isCaller(found);
    return mayBeResumed ? this.#byProcesses(found) : ENDED;
  }

  #asSubagent(found: FoundSession, delegator: SessionId): Life {
    const parent = this.#byId.get(delegator);
    const { busy, turnAt } = found.parsed.summary;
    const isWorking = (busy || turnAt === undefined) && !hasReportedEnd(found) && this.#isRecent(found);
    return parent && isWorking ? this.of(parent) : ENDED;
  }

  #isRecent(found: FoundSession): boolean {
    return lastActiveAt(found) > this.activeSince;
  }

  #isCaller({ known }: FoundSession): boolean {
    return this.processes.callers.some(({ id }) => id === known.id);
  }

  /** For a session that a registry or hook names, and whose process cannot be seen from here. */
  #unseen(found: FoundSession, host?: ProcessRef): Life {
    const isLive = this.processes.areHidden() ? !wasSeenToEnd(found) : this.#isRecent(found);
    return { isLive: isLive || this.#isCaller(found), host };
  }

  /** Whether its process hosts one session at a time, and has since reported another. */
  #isReplaced({ agent, record }: FoundSession): boolean {
    if (!record || agent.hosting([]) !== 'one') return false;
    return this.all.some(
      ({ record: other }) => other && !other.parent && other.at > record.at && isSameProcess(other.host, record.host),
    );
  }

  #topLevelOf(id: SessionId | undefined): SessionId | undefined {
    let top = id;
    for (let depth = 0, next; depth < DEEPEST_SUBAGENT && (next = this.#byId.get(top ?? '')); depth++)
      top = delegatorOf(next) ?? top;
    return top;
  }

  #byProcesses(found: FoundSession): Life {
    const { agent, known, record } = found;
    const caller = this.processes.callers.find((one) => one.agent === agent);
    const calling = this.#topLevelOf(caller?.id);
    if (calling === known.id && caller?.host) return { isLive: true, host: processRef(caller.host.pid) };
    if (this.processes.areHidden())
      return { isLive: calling === known.id || (this.#isRecent(found) && !wasSeenToEnd(found)) };

    this.#unnamed ??= unnamedHosts(agent, this.processes, this.all);
    const isTaken = ({ pid, hosting }: Host): boolean =>
      hosting === 'one' && calling !== undefined && pid === caller?.host?.pid;
    // A session whose recorded process is gone lives on only if a newer one has resumed it.
    const notBefore = record?.host ? record.at : 0;
    const lastHeardAt = Math.max(writtenAt(found), record && !record.host ? record.at : 0);
    const folders = workingFolders(found);
    const possibleHosts = this.#unnamed.filter(
      (host) => !isTaken(host) && host.startedAt >= notBefore && couldHost(host, folders, lastHeardAt),
    );
    return { isLive: possibleHosts.length > 0, possibleHosts };
  }
}
