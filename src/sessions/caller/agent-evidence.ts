// What an agent leaves on the processes that it starts: its variables, and its place in their ancestry.
import { basename } from 'node:path';
import type { Agent, Hosting } from '../../agents/agent.ts';
import { AGENTS } from '../../agents/index.ts';
import type { SessionId } from '../../model/session.ts';
import { invocationOf } from '../../platform/command-line.ts';
import { once } from '../../platform/lazy.ts';
import { ancestors, environmentOf, processInfo, type ProcessInfo } from '../../platform/processes.ts';
import { type Environment, environment } from '../../platform/scope.ts';
import type { CommandLine } from '../../platform/system.ts';

export interface AgentEvidence {
  agent: Agent;
  /** The session that its variables name. */
  id?: SessionId;
  /** The agent's process, if it is among the ancestors. */
  host?: ProcessInfo;
}

const SANDBOX = /^(bwrap|codex-linux-sandbox)$/;
/** The first processes of whole systems, whose variables are not worth asking for. */
const INIT = /^(launchd|systemd)$/;

const valueOf = (env: Environment, name: string | undefined): string | undefined => (name && env[name]) || undefined;

/** How a process hosts sessions of that agent, if it is that agent at all. */
export function hostingOf(agent: Agent, command: CommandLine): Hosting | undefined {
  const { program, args } = invocationOf(command);
  return agent.program.test(program) ? agent.hosting(args) : undefined;
}

/** Every agent whose variables are set. Nested agents pass each other's on, so the nearest ancestor comes first. */
export function agentEvidenceIn(env: Environment, findAncestors: () => ProcessInfo[]): AgentEvidence[] {
  const marked = AGENTS.filter(({ variables }) => valueOf(env, variables.session) ?? valueOf(env, variables.marker));
  const ancestry = once(findAncestors);
  const found = marked.map((agent): AgentEvidence => {
    const { session, subagent, pid } = agent.variables;
    return {
      agent,
      id: valueOf(env, subagent) ?? valueOf(env, session),
      get host() {
        return ancestry().find((info) => valueOf(env, pid) === String(info.pid) || hostingOf(agent, info));
      },
    };
  });
  const distance = ({ host }: AgentEvidence): number => (host ? ancestry().indexOf(host) : ancestry().length);
  return found.sort((a, b) => distance(a) - distance(b));
}

/** The agent whose command started the agent in this process. */
export function starterOf(pid: number): AgentEvidence | undefined {
  const [nearest, other] = agentEvidenceIn(environmentOf(pid), () => ancestors(pid));
  if (!nearest || (other && !nearest.host)) return undefined;
  // A server keeps the variables of whoever needed it first, and serves everybody.
  const info = processInfo(pid);
  return info && AGENTS.some((agent) => hostingOf(agent, info) === 'anywhere') ? undefined : nearest;
}

/** Whether a sandbox has given the caller a process table of its own, in which no agent can be seen. */
export function hasOwnProcessTable(): boolean {
  const first = basename(processInfo(1)?.argv[0] ?? '');
  if (SANDBOX.test(first)) return true;
  const ours = AGENTS.flatMap(({ variables }) => variables.session ?? []).filter((name) => environment()[name]);
  const firsts = ours.length > 0 && first && !INIT.test(first) ? environmentOf(1) : {};
  return ours.some((name) => firsts[name] === environment()[name]);
}
