import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { homeDir } from '../../platform/places.ts';
import { firePlugin, ifInstalled } from '../hook-probe.ts';
import type { AgentHooks } from '../hooks.ts';
import { namedBy } from '../reading/folders.ts';
import { mcpCommand, planJsonServer } from '../settings/mcp.ts';
import { planPluginLoader, type PluginLoader } from '../settings/plugin-loader.ts';

const agent = 'pi';
const home = (): string => namedBy('PI_CODING_AGENT_DIR')[0] ?? join(homeDir(), '.pi/agent');

const loader = (): PluginLoader => ({
  agent,
  path: join(home(), 'extensions/elbowroom.js'),
  exports: 'export default start;',
});

const PROBE = `await plugin.default(host);
  const context = { cwd, sessionManager: { getSessionId: () => session } };
  console.log((await handlers.tool_call({ toolName: 'bash', toolCallId: session, input }, context)).reason);`;

export const hooks: AgentHooks = {
  isPresent: () => existsSync(home()),
  plan: (wanted) => [
    ...planPluginLoader(wanted.hooks, loader()),
    ...planJsonServer(wanted.mcp, {
      agent,
      path: join(home(), 'mcp.json'),
      key: 'mcpServers',
      // Otherwise the model finds the tools only by searching for them.
      server: { ...mcpCommand(), exposure: 'direct' },
    }),
  ],
  diagnose: (worktree) =>
    ifInstalled(
      agent,
      () => planPluginLoader(true, loader()),
      () => [firePlugin(loader(), worktree, PROBE)],
    ),
};
