// One look at the machine's processes. Each part is read when it is first needed.
import type { Agent, Hosting } from '../../agents/agent.ts';
import { AGENTS } from '../../agents/index.ts';
import { allProcesses, ancestors, cwdOf, type ProcessInfo, startTimeOf } from '../../platform/processes.ts';
import { environment } from '../../platform/scope.ts';
import { areProcessesHidden, hostingOf, type Sign, signsOf } from '../caller/agent-evidence.ts';

/** A running process of an agent. */
export interface Host {
  pid: number;
  start?: string;
  hosting: Hosting;
  /** Absent if it cannot be read. */
  cwd?: string;
  startedAt: number;
}

export class Machine {
  /** The agents that this very process runs under. */
  readonly signs: Sign[] = signsOf(environment(), ancestors);
  #isHidden?: boolean;
  #processes?: ProcessInfo[];
  readonly #hosts = new Map<Agent, Host[]>();

  get isHidden(): boolean {
    return (this.#isHidden ??= areProcessesHidden());
  }

  hostsOf(agent: Agent): Host[] {
    this.#processes ??= allProcesses((argv) => AGENTS.some((one) => hostingOf(one, argv)));
    const hosts =
      this.#hosts.get(agent) ??
      this.#processes.flatMap(({ pid, start, argv }) => {
        const hosting = hostingOf(agent, argv);
        return hosting ? { pid, start, hosting, cwd: cwdOf(pid), startedAt: startTimeOf({ start }) ?? 0 } : [];
      });
    this.#hosts.set(agent, hosts);
    return hosts;
  }
}

/** The clocks of processes and of files differ by a few ticks. */
const CLOCK_SLACK = 50;

/** Whether a process could be the one that last wrote to a session's log. */
export const couldHost = (
  { hosting, cwd, startedAt }: Host,
  folders: (string | undefined)[],
  writtenAt: number,
): boolean =>
  startedAt <= writtenAt + CLOCK_SLACK && (hosting === 'anywhere' || cwd === undefined || folders.includes(cwd));
