// With its events spelt as Claude Code spells them, Copilot sends nearly the common payload.
import { join } from 'node:path';
import type { HookDialect } from '../hook-protocol.ts';
import type { AgentHooks } from '../hooks.ts';
import { homeFrom } from '../reading/folders.ts';
import { hooksByCommand } from '../settings/command-agent.ts';
import { mcpCommand } from '../settings/mcp.ts';
import { callIdOf, translate } from './tools.ts';

const home = (): string => homeFrom('COPILOT_HOME', '.copilot');

const dialect: HookDialect = {
  payload: (given) => ({
    ...given,
    // In a sub-agent, `session_id` is the sub-agent's own.
    session_id: given.parent_agent_id ?? given.session_id,
    tool_use_id: callIdOf(translate(String(given.tool_name), given.tool_input, String(given.cwd))),
  }),
  // The common form is understood only before a call.
  answer: ({ kind }, { text }) => (kind === 'before' ? undefined : { additionalContext: text }),
};

export const hooks: AgentHooks = {
  ...hooksByCommand(() => ({
    agent: 'copilot',
    home: home(),
    path: join(home(), 'hooks/elbowroom.json'),
    blank: '{\n  "version": 1\n}\n',
    // The start of a sub-agent has no payload in this spelling. Its prompt follows at once.
    events: [
      'SessionStart',
      'UserPromptSubmit',
      'PreToolUse',
      'PostToolUse',
      'PostToolUseFailure',
      'SubagentStop',
      'SessionEnd',
    ],
    server: {
      path: join(home(), 'mcp-config.json'),
      key: 'mcpServers',
      server: { type: 'local', ...mcpCommand(), tools: ['*'] },
    },
    offSwitch: {
      setting: ['disableAllHooks'],
      value: true,
      projectFiles: ['.github/copilot/settings.local.json', '.github/copilot/settings.json'],
    },
  })),
  dialect,
};
