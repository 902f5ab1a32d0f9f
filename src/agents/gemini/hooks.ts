import { join } from 'node:path';
import type { AgentHooks } from '../hooks.ts';
import { hooksByCommand } from '../settings/command-agent.ts';
import { mcpCommand } from '../settings/mcp.ts';
import { dialect } from './dialect.ts';
import { home } from './places.ts';
import { commandPath, shimEntry } from './shim.ts';

const settings = (): string => join(home(), 'settings.json');

export const hooks: AgentHooks = {
  ...hooksByCommand(() => ({
    agent: 'gemini',
    home: home(),
    path: settings(),
    events: ['SessionStart', 'BeforeAgent', 'BeforeTool', 'AfterTool', 'SessionEnd'],
    timeoutUnit: 'milliseconds',
    probe: { event: 'BeforeTool', tool: 'run_shell_command' },
    server: { path: settings(), key: 'mcpServers', server: mcpCommand() },
    alongside: shimEntry,
    offSwitch: { setting: ['hooksConfig', 'enabled'], value: false, projectFiles: ['.gemini/settings.json'] },
  })),
  dialect,
  commandPath,
  advice: "Gemini CLI turns git's hooks off, and runs its own only in a folder that you trust.",
};
