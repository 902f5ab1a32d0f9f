import { join } from 'node:path';
import type { HookDialect } from '../hook-protocol.ts';
import type { AgentHooks } from '../hooks.ts';
import { homeFrom } from '../reading/folders.ts';
import { hooksByCommand } from '../settings/command-agent.ts';
import { COMMON_EVENTS } from '../settings/command-hooks.ts';
import { mcpCommand } from '../settings/mcp.ts';

const home = (): string => homeFrom('QWEN_HOME', '.qwen');
const settings = (): string => join(home(), 'settings.json');

const dialect: HookDialect = {
  payload: (given) => ({
    ...given,
    // This is the id that the log has.
    tool_use_id: given.tool_call_id,
    // An empty prompt is submitted after every tool result.
    ...(given.prompt === '' && { hook_event_name: undefined }),
  }),
  dropsNotesBeforeCall: true,
};

export const hooks: AgentHooks = {
  ...hooksByCommand(() => ({
    agent: 'qwen',
    home: home(),
    path: settings(),
    events: [...COMMON_EVENTS, 'PostToolUseFailure'],
    probe: { event: 'PreToolUse', tool: 'run_shell_command' },
    server: { path: settings(), key: 'mcpServers', server: mcpCommand() },
    offSwitch: { setting: ['disableAllHooks'], value: true, projectFiles: ['.qwen/settings.json'] },
  })),
  dialect,
};
