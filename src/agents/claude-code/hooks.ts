import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readText } from '../../platform/disk.ts';
import { homeDir } from '../../platform/places.ts';
import { fireCommandHook, ifInstalled } from '../hook-probe.ts';
import type { AgentHooks, Finding } from '../hooks.ts';
import { namedBy } from '../reading/folders.ts';
import { COMMON_EVENTS, planCommandHooks, type CommandHooks } from '../settings/command-hooks.ts';
import { valueAt } from '../settings/json.ts';
import { mcpCommand, planJsonServer } from '../settings/mcp.ts';

const agent = 'claude-code';
const home = (): string => namedBy('CLAUDE_CONFIG_DIR')[0] ?? join(homeDir(), '.claude');

const settings = (): CommandHooks => ({
  agent,
  path: join(home(), 'settings.json'),
  events: [...COMMON_EVENTS, 'PostToolUseFailure'],
});

/** The most specific file that has the setting decides. */
function switchedOff(root: string): Finding[] {
  const files = [join(root, '.claude/settings.local.json'), join(root, '.claude/settings.json'), settings().path];
  const deciding = files
    .map((path) => ({ path, isOff: valueAt(readText(path) ?? '', ['disableAllHooks']) }))
    .find(({ isOff }) => isOff !== undefined);
  if (!deciding?.isOff) return [];
  return [{ ok: false, what: `${agent} runs no hooks`, mend: `remove "disableAllHooks" from ${deciding.path}` }];
}

export const hooks: AgentHooks = {
  isPresent: () => existsSync(home()),
  plan: (wanted) => [
    ...planCommandHooks(wanted.hooks, settings()),
    ...planJsonServer(wanted.mcp, {
      agent,
      path: join(namedBy('CLAUDE_CONFIG_DIR')[0] ?? homeDir(), '.claude.json'),
      key: 'mcpServers',
      server: { type: 'stdio', ...mcpCommand() },
    }),
  ],
  diagnose: (worktree) =>
    ifInstalled(
      agent,
      () => planCommandHooks(true, settings()),
      () => [fireCommandHook(agent, worktree), ...switchedOff(worktree.root)],
    ),
};
