import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { firePlugin, ifInstalled, pathAfterPlugin } from '../hook-probe.ts';
import type { AgentHooks } from '../hooks.ts';
import { homeFrom } from '../reading/folders.ts';
import { planEntries } from '../settings/file.ts';
import { mcpCommand, serverEntry } from '../settings/mcp.ts';
import { planPluginLoader, type PluginLoader } from '../settings/plugin-loader.ts';

const agent = 'pi';
const home = (): string => homeFrom('PI_CODING_AGENT_DIR', '.pi/agent');

const loader = (): PluginLoader => ({
  agent,
  path: join(home(), 'extensions/elbowroom.js'),
  exports: 'export default start;',
});

const PROBE = `await plugin.default(host);
  const context = { cwd, sessionManager: { getSessionId: () => session } };
  console.log((await handlers.tool_call({ toolName: 'bash', toolCallId: session, input }, context))?.reason);`;

export const hooks: AgentHooks = {
  isPresent: () => existsSync(home()),
  plan: (wanted) => [
    ...planPluginLoader(wanted.hooks, loader()),
    ...planEntries(
      serverEntry(wanted.mcp, {
        agent,
        path: join(home(), 'mcp.json'),
        key: 'mcpServers',
        // Otherwise the model finds the tools only by searching for them.
        server: { ...mcpCommand(), exposure: 'direct' },
      }),
    ),
  ],
  commandPath: () => pathAfterPlugin(loader(), PROBE),
  diagnose: (worktree) =>
    ifInstalled(
      agent,
      () => planPluginLoader(true, loader()),
      () => [firePlugin(loader(), worktree, PROBE)],
    ),
};
