// The signs that an agent leaves on the processes that it starts: variables, and its place in their ancestry.
import { basename } from 'node:path';
import type { Agent, Hosting } from '../../agents/agent.ts';
import { AGENTS } from '../../agents/index.ts';
import type { SessionId } from '../../model/session.ts';
import { once } from '../../platform/lazy.ts';
import { ancestors, environmentOf, processInfo, type ProcessInfo } from '../../platform/processes.ts';
import { environment } from '../../platform/scope.ts';

type Environment = Record<string, string | undefined>;

export interface Sign {
  agent: Agent;
  id?: SessionId;
  /** The agent's process, if it is among the ancestors. */
  host?: ProcessInfo;
}

const RUNTIME = /(^|\/)(node|nodejs|bun|deno)[\d.]*(\.exe)?$/;
const SANDBOX = /^(bwrap|codex-linux-sandbox)$/;

/** How a process hosts sessions of that agent, if it is that agent at all. */
export function hostingOf(agent: Agent, argv: string[]): Hosting | undefined {
  const [first = ''] = argv;
  const at = RUNTIME.test(first) ? argv.findIndex((arg, index) => index > 0 && !arg.startsWith('-')) : 0;
  return agent.program.test(argv[at]?.trim() ?? '') ? agent.hosting(argv.slice(at + 1)) : undefined;
}

/** Every agent whose variables are set, the nearest ancestor first: nested agents pass each other's on. */
export function signsOf(env: Environment, ancestry: () => ProcessInfo[]): Sign[] {
  const marked = AGENTS.filter(({ variables: { session, marker } }) => env[session] || (marker && env[marker]));
  const line = once(ancestry);
  const signs = marked.map((agent): Sign => {
    const { session, pid: named } = agent.variables;
    return {
      agent,
      id: env[session] || undefined,
      get host() {
        return line().find(({ pid, argv }) => (named && env[named] === String(pid)) || hostingOf(agent, argv));
      },
    };
  });
  const distance = ({ host }: Sign): number => (host ? line().indexOf(host) : line().length);
  return signs.sort((a, b) => distance(a) - distance(b));
}

/** The agent whose command started the agent in this process. */
export function starterOf(pid: number): Sign | undefined {
  const [nearest, other] = signsOf(environmentOf(pid), () => ancestors(pid));
  if (!nearest || (other && !nearest.host)) return undefined;
  // A server keeps the variables of whoever needed it first, and serves everybody.
  const argv = processInfo(pid)?.argv ?? [];
  return AGENTS.some((agent) => hostingOf(agent, argv) === 'anywhere') ? undefined : nearest;
}

/** Whether a sandbox has given this command a process table of its own, in which no agent can be seen. */
export function areProcessesHidden(): boolean {
  if (SANDBOX.test(basename(processInfo(1)?.argv[0] ?? ''))) return true;
  const ours = AGENTS.map(({ variables }) => variables.session).filter((name) => environment()[name]);
  const first = ours.length > 0 ? environmentOf(1) : {};
  return ours.some((name) => first[name] === environment()[name]);
}
