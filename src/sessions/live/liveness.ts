// Whether each of an agent's sessions is live, by the best evidence that there is.
import type { ProcessRef, SessionId } from '../../model/session.ts';
import { isRunning, processRef } from '../../platform/processes.ts';
import { type Candidate, foldersOf, unhookedHosts, writtenAt } from './discovery.ts';
import { couldHost, type Host, type Machine } from './machine.ts';

export interface Life {
  isLive: boolean;
  /** The process that is known to host it. */
  host?: ProcessRef;
  /** Where that is not known, those that could. */
  possibleHosts?: Host[];
}

const ENDED: Life = { isLive: false };
/** A log's last rows can follow the hook that reports the end. */
const LAST_WORDS_MILLISECONDS = 2000;

export const lastActiveAt = ({ ledger: { head }, record, registered }: Candidate): number =>
  head.summary.lastActiveAt ?? head.summary.startedAt ?? record?.startedAt ?? registered?.startedAt ?? 0;

/** The session inside whose process it runs as a sub-agent. */
export const delegatorOf = ({ ledger, record }: Candidate): SessionId | undefined =>
  ledger.head.summary.parent ?? record?.parent;

export const isSameProcess = (a?: ProcessRef, b?: ProcessRef): boolean =>
  !!a && a.pid === b?.pid && a.start === b.start;

const hasReportedEnd = (candidate: Candidate): boolean =>
  !!candidate.record?.ended && lastActiveAt(candidate) <= candidate.record.at + LAST_WORDS_MILLISECONDS;

export class Liveness {
  readonly #byId: Map<SessionId, Candidate>;
  readonly #lives = new Map<Candidate, Life>();
  #unhooked?: Host[];

  /** The candidates are those of one agent. */
  constructor(
    readonly candidates: Candidate[],
    readonly machine: Machine,
    readonly idleMinutes: number,
  ) {
    this.#byId = new Map(candidates.map((candidate) => [candidate.known.id, candidate]));
  }

  of(candidate: Candidate): Life {
    const settled = this.#lives.get(candidate);
    if (settled) return settled;
    // Set first, so that damaged logs that name each other as parents cannot loop.
    this.#lives.set(candidate, ENDED);
    const life = this.#judge(candidate);
    this.#lives.set(candidate, life);
    return life;
  }

  #judge(candidate: Candidate): Life {
    const { agent, registered, hasRegistry, record } = candidate;
    if (registered?.seen) return { isLive: true, host: registered.host };
    const delegator = delegatorOf(candidate);
    if (delegator && !(hasRegistry && agent.registry?.listsSubagents)) return this.#asSubagent(candidate, delegator);
    if (hasReportedEnd(candidate)) return ENDED;
    if (registered) return this.#unseen(candidate, registered.host);
    if (hasRegistry) return ENDED;

    const host = record?.ended ? undefined : record?.host;
    const running = host && isRunning(host);
    if (running) return this.#isReplaced(candidate) ? ENDED : { isLive: true, host };
    if (host && running === undefined) return this.#unseen(candidate, host);
    return this.#byProcesses(candidate);
  }

  #asSubagent(candidate: Candidate, delegator: SessionId): Life {
    const parent = this.#byId.get(delegator);
    const { busy, turnAt } = candidate.ledger.head.summary;
    const isWorking = (busy || turnAt === undefined) && !hasReportedEnd(candidate) && this.#isRecent(candidate);
    return parent && isWorking ? this.of(parent) : ENDED;
  }

  #isRecent(candidate: Candidate): boolean {
    return Date.now() - lastActiveAt(candidate) < this.idleMinutes * 60_000;
  }

  #wasSeenToEnd(candidate: Candidate): boolean {
    return candidate.known.endedAfter === lastActiveAt(candidate);
  }

  /** Its process is named, and cannot be seen from here. */
  #unseen(candidate: Candidate, host?: ProcessRef): Life {
    const isOwn = this.machine.signs.some(({ id }) => id === candidate.known.id);
    const isLive = isOwn || (this.machine.isHidden ? !this.#wasSeenToEnd(candidate) : this.#isRecent(candidate));
    return { isLive, host };
  }

  /** A process that hosts one session at a time has since reported another. */
  #isReplaced({ agent, record }: Candidate): boolean {
    if (!record || agent.hosting([]) !== 'one') return false;
    return this.candidates.some(
      ({ record: other }) => other && !other.parent && other.at > record.at && isSameProcess(other.host, record.host),
    );
  }

  #byProcesses(candidate: Candidate): Life {
    const { agent, known, record } = candidate;
    const own = this.machine.signs.find((sign) => sign.agent === agent);
    let root = own?.id;
    for (let depth = 0, next; depth < 10 && (next = this.#byId.get(root ?? '')); depth++)
      root = delegatorOf(next) ?? root;
    if (root === known.id && own?.host) return { isLive: true, host: processRef(own.host.pid) };
    if (this.machine.isHidden)
      return { isLive: root === known.id || (this.#isRecent(candidate) && !this.#wasSeenToEnd(candidate)) };

    this.#unhooked ??= unhookedHosts(agent, this.machine, this.candidates);
    const isTaken = ({ pid, hosting }: Host): boolean =>
      hosting === 'one' && root !== undefined && pid === own?.host?.pid;
    // A session whose recorded process is gone lives on only if a newer one has resumed it.
    const notBefore = record?.host ? record.at : 0;
    const lastSign = Math.max(writtenAt(candidate), record && !record.host ? record.at : 0);
    const possibleHosts = this.#unhooked.filter(
      (host) => !isTaken(host) && host.startedAt >= notBefore && couldHost(host, foldersOf(candidate), lastSign),
    );
    return { isLive: possibleHosts.length > 0, possibleHosts };
  }
}
