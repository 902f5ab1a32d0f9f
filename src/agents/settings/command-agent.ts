// Installs and examines the hooks of an agent that runs a command for each event, and keeps its settings in JSON.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readText } from '../../platform/disk.ts';
import { fireCommandHook, ifInstalled, type ProbeNames } from '../hook-probe.ts';
import type { AgentHooks, FileEdit, Finding, Wanted } from '../hooks.ts';
import { type CommandHooks, hookEntries } from './command-hooks.ts';
import { type Entries, planEntries } from './file.ts';
import { valueAt } from './json.ts';
import { type JsonRegistry, serverEntry } from './mcp.ts';

export interface CommandAgent extends CommandHooks {
  home: string;
  server: Omit<JsonRegistry, 'agent'>;
  probe?: ProbeNames;
  /** What else is installed and removed along with the hooks. */
  alongside?: (wanted: boolean) => Entries;
  /** The value of a setting that stops every hook. A project's files, most specific first, outrank the user's. */
  offSwitch: { setting: string[]; value: boolean; projectFiles: string[] };
}

const plan = (agent: CommandAgent, { hooks, mcp }: Wanted): FileEdit[] =>
  planEntries(
    hookEntries(hooks, agent),
    serverEntry(mcp, { agent: agent.agent, ...agent.server }),
    ...(agent.alongside ? [agent.alongside(hooks)] : []),
  );

function switchedOff({ agent, home, offSwitch }: CommandAgent, root: string): Finding[] {
  const { setting, value: off, projectFiles } = offSwitch;
  const deciding = [...projectFiles.map((file) => join(root, file)), join(home, 'settings.json')]
    .map((path) => ({ path, value: valueAt(readText(path) ?? '', setting) }))
    .find(({ value }) => value !== undefined);
  if (deciding?.value !== off) return [];
  return [{ ok: false, what: `${agent} runs no hooks`, mend: `remove "${setting.join('.')}" from ${deciding.path}` }];
}

/** `describe` is asked each time, since the agent's home depends on the caller's environment. */
export const hooksByCommand = (describe: () => CommandAgent): AgentHooks => ({
  isPresent: () => existsSync(describe().home),
  plan: (wanted) => plan(describe(), wanted),
  diagnose(worktree) {
    const agent = describe();
    return ifInstalled(
      agent.agent,
      () => plan(agent, { hooks: true, mcp: undefined }),
      () => [fireCommandHook(agent.agent, worktree, agent.probe), ...switchedOff(agent, worktree.root)],
    );
  },
});
