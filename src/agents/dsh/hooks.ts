import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { firePlugin, ifInstalled, pathAfterPlugin } from '../hook-probe.ts';
import type { AgentHooks, FileEdit, Wanted } from '../hooks.ts';
import { homeFrom } from '../reading/folders.ts';
import { type Entries, planEntries } from '../settings/file.ts';
import { mcpCommand } from '../settings/mcp.ts';
import { planPluginLoader, type PluginLoader } from '../settings/plugin-loader.ts';
import { withoutRow, withRow, type Row } from './patch-settings.ts';
import { dialect } from './shell.ts';

const agent = 'dsh';
const home = (): string => homeFrom('DSH_HOME', '.dsh');

// DSH does not start if a row names a missing file, so the row names this one, which lies beside it.
const loader = (): PluginLoader => ({
  agent,
  path: join(home(), 'elbowroom.mjs'),
  exports: "export const name = 'elbowroom';\nexport const apply = start;",
});

const PROBE = `await plugin.apply(host);
  const exec = { name: 'bash', arguments: input, callId: session, agent: { session: { header: { id: session, cwd } } } };
  console.log((await handlers['tools/pre-execute'](exec, () => ({}))).reason);`;

function plan({ hooks, mcp }: Wanted): FileEdit[] {
  const plugin: Row = { id: 'elbowroom', name: loader().path };
  const server: Row = {
    id: 'elbowroom-mcp',
    name: '@deepseek-ai/dsh-mcp-client',
    config: { serverName: 'elbowroom', transport: 'stdio', ...mcpCommand() },
  };
  const entry = (row: Row, wanted: boolean | undefined, what: string): Entries => ({
    path: join(home(), 'cordis.patch.yml'),
    what,
    wanted,
    add: (text) => withRow(text, row),
    strip: (text) => withoutRow(text, row.id),
  });
  const rows = planEntries(
    entry(plugin, hooks, `the plugin row of ${agent}`),
    entry(server, mcp, `the MCP server in ${agent}`),
  );
  const file = planPluginLoader(hooks, loader());
  // In either order of events, the row never outlives its file.
  return hooks ? [...file, ...rows] : [...rows, ...file];
}

export const hooks: AgentHooks = {
  isPresent: () => existsSync(home()),
  plan,
  dialect,
  commandPath: () => pathAfterPlugin(loader(), PROBE),
  diagnose: (worktree) =>
    ifInstalled(
      agent,
      () => plan({ hooks: true, mcp: undefined }),
      () => [firePlugin(loader(), worktree, PROBE)],
    ),
};
