import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readText } from '../../platform/disk.ts';
import { xdgDir } from '../../platform/places.ts';
import { firePlugin, ifInstalled, pathAfterPlugin } from '../hook-probe.ts';
import type { AgentHooks, FileEdit } from '../hooks.ts';
import { planEntries } from '../settings/file.ts';
import { mcpCommand, serverEntry } from '../settings/mcp.ts';
import { planPluginLoader, type PluginLoader } from '../settings/plugin-loader.ts';

const agent = 'opencode';
const home = (): string => join(xdgDir('XDG_CONFIG_HOME', '.config'), 'opencode');

const loader = (): PluginLoader => ({
  agent,
  path: join(home(), 'plugins/elbowroom.js'),
  exports: 'export const Elbowroom = async (host) => (await start(host)) ?? {};',
});

const PROBE = `const hooks = await plugin.Elbowroom({ directory: cwd });
  await hooks['tool.execute.before']({ tool: 'bash', sessionID: session, callID: session }, { args: input })
    .catch((error) => console.log(error.message));
  await hooks['shell.env']({ sessionID: session }, { env: process.env });`;

/** opencode reads both files. Ours goes where it already is, else in the one that the user has. */
function planServer(wanted: boolean | undefined): FileEdit[] {
  const [plain, commented] = [join(home(), 'opencode.json'), join(home(), 'opencode.jsonc')];
  const files = [plain, commented];
  const chosen = files.find((path) => readText(path)?.includes('"elbowroom"')) ?? files.find(existsSync) ?? plain;
  const { command, args } = mcpCommand();
  const server = { type: 'local', command: [command, ...args] };
  return (wanted ? [chosen] : files).flatMap((path) =>
    planEntries(serverEntry(wanted, { agent, path, key: 'mcp', server, allowTrailingComma: true })),
  );
}

export const hooks: AgentHooks = {
  isPresent: () => existsSync(home()) || existsSync(join(xdgDir('XDG_DATA_HOME', '.local/share'), 'opencode')),
  plan: (wanted) => [...planPluginLoader(wanted.hooks, loader()), ...planServer(wanted.mcp)],
  commandPath: () => pathAfterPlugin(loader(), PROBE),
  diagnose: (worktree) =>
    ifInstalled(
      agent,
      () => planPluginLoader(true, loader()),
      () => [firePlugin(loader(), worktree, PROBE)],
    ),
};
