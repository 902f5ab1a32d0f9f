// Which processes on this machine are agents. Each part is read when it is first needed.
import { basename } from 'node:path';
import type { Agent, Hosting } from '../../agents/agent.ts';
import { AGENTS } from '../../agents/index.ts';
import { flatMap } from '../../model/lists.ts';
import type { ProcessRef } from '../../model/session.ts';
import { invocationOf, mentions } from '../../platform/command-line.ts';
import { once } from '../../platform/lazy.ts';
import { isSamePath } from '../../platform/paths.ts';
import {
  allProcesses,
  ancestors,
  canListProcesses,
  foldersOf,
  isRunning,
  processInfo,
  processRef,
  startTimeOf,
} from '../../platform/processes.ts';
import { environment } from '../../platform/scope.ts';
import { type AgentEvidence, agentEvidenceIn, hasOwnProcessTable } from '../caller/agent-evidence.ts';

/** A running process of an agent. */
export interface Host {
  pid: number;
  start?: string;
  hosting: Hosting;
  /** It runs the conversations of the agent's terminal interfaces for them. */
  isDaemon: boolean;
  /** Absent if it cannot be read. */
  cwd?: string;
  startedAt: number;
}

const SHELL = /^-?(sh|dash|bash|zsh|ksh|fish|busybox)$/;
/** The clocks of processes and of files differ by a few ticks. */
const CLOCK_SLACK = 50;

/** Lists the processes, and gives a function that picks one agent's from them. */
function listHosts(): (agent: Agent) => Host[] {
  // One pattern is quicker to compile than one for each agent.
  const anyAgent = new RegExp(AGENTS.map(({ program }) => program.source).join('|'));
  const running = allProcesses((_, command) => anyAgent.test(invocationOf(command).program));
  const invocations = running.map((info) => ({ info, ...invocationOf(info) }));
  const folders = once(() => foldersOf(running.map(({ pid }) => pid)));
  return (agent) => {
    const own = flatMap(invocations, ({ info, program, args }) => {
      const hosting = agent.program.test(program) && agent.hosting(args);
      return hosting ? [{ info, hosting, args: args.join(' ') }] : [];
    });
    // A launcher runs the real program with its own arguments, and hosts nothing itself.
    const launchers = new Set(own.map(({ info, args }) => `${info.parent} ${args}`));
    return own
      .filter(({ info, args }) => !launchers.has(`${info.pid} ${args}`))
      .map(({ info, hosting }) => ({
        pid: info.pid,
        start: info.start,
        hosting,
        isDaemon: agent.daemonFlag !== undefined && mentions(info, agent.daemonFlag),
        startedAt: startTimeOf(info) ?? 0,
        get cwd() {
          return folders().get(info.pid);
        },
      }));
  };
}

export class AgentProcesses {
  /** The agents that the caller runs under. */
  readonly callers: AgentEvidence[] = agentEvidenceIn(environment(), ancestors);
  /** In such a sandbox, a pid from outside means nothing. */
  readonly isIsolated = once(hasOwnProcessTable);
  /** Whether there may be agents that cannot be seen from here. */
  readonly areHidden = once(() => !canListProcesses() || this.isIsolated());
  readonly #hosts = once(listHosts);
  readonly #hostsByAgent = new Map<Agent, Host[]>();

  hostsOf(agent: Agent): Host[] {
    const hosts = this.#hostsByAgent.get(agent) ?? this.#hosts()(agent);
    this.#hostsByAgent.set(agent, hosts);
    return hosts;
  }
}

/** Whether a process could be the one that last wrote to the log of a session in one of these folders. */
export function couldHost(host: Host, folders: (string | undefined)[], writtenAt: number): boolean {
  if (host.startedAt > writtenAt + CLOCK_SLACK) return false;
  if (host.hosting === 'anywhere') return true;
  const { cwd } = host;
  // A process may hide its folder. One that has exited since the listing has none either.
  if (cwd === undefined) return isRunning(host) !== false;
  return folders.some((folder) => folder !== undefined && isSamePath(folder, cwd));
}

/** The agent's process that has fired a hook. A plugin names it, and a command hook descends from it. */
export function hostOfHook(agent: Agent, named?: number): ProcessRef | undefined {
  const host = named ? processInfo(named) : ancestors().find(({ argv }) => !SHELL.test(basename(argv[0] ?? '')));
  // That a server of many sessions is alive says nothing about any one of them.
  return host && agent.hosting(invocationOf(host).args) !== 'anywhere' ? processRef(host.pid) : undefined;
}
