import { join } from 'node:path';
import type { AgentHooks } from '../hooks.ts';
import { homeFrom } from '../reading/folders.ts';
import { hooksByCommand } from '../settings/command-agent.ts';
import { COMMON_EVENTS } from '../settings/command-hooks.ts';
import { mcpCommand } from '../settings/mcp.ts';

const home = (): string => homeFrom('CLAUDE_CONFIG_DIR', '.claude');

export const hooks: AgentHooks = hooksByCommand(() => ({
  agent: 'claude-code',
  home: home(),
  path: join(home(), 'settings.json'),
  events: [...COMMON_EVENTS, 'PostToolUseFailure'],
  server: {
    // Unless the variable is set, this file lies beside Claude Code's home, and not in it.
    path: join(homeFrom('CLAUDE_CONFIG_DIR', '.'), '.claude.json'),
    key: 'mcpServers',
    server: { type: 'stdio', ...mcpCommand() },
  },
  offSwitch: {
    setting: ['disableAllHooks'],
    value: true,
    projectFiles: ['.claude/settings.local.json', '.claude/settings.json'],
  },
}));
