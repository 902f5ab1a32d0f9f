import { join } from 'node:path';
import { pathAfterScript } from '../hook-probe.ts';
import type { AgentHooks } from '../hooks.ts';
import { homeFrom } from '../reading/folders.ts';
import { hooksByCommand } from '../settings/command-agent.ts';
import { COMMON_EVENTS, hookCommand } from '../settings/command-hooks.ts';
import { mcpCommand } from '../settings/mcp.ts';

const agent = 'claude-code';
const home = (): string => homeFrom('CLAUDE_CONFIG_DIR', '.claude');

export const hooks: AgentHooks = {
  ...hooksByCommand(() => ({
    agent,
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
  })),
  // Claude Code sources this file before each command.
  commandPath: () => pathAfterScript(`CLAUDE_ENV_FILE=$PROBE_FILE ${hookCommand(agent)}; . "$PROBE_FILE"`),
};
