import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { homeDir } from '../../platform/places.ts';
import { firePlugin, ifInstalled } from '../hook-probe.ts';
import type { AgentHooks, FileEdit, Wanted } from '../hooks.ts';
import { namedBy } from '../reading/folders.ts';
import { planSettings } from '../settings/file.ts';
import { mcpCommand } from '../settings/mcp.ts';
import { planPluginLoader, type PluginLoader } from '../settings/plugin-loader.ts';
import { withoutRow, withRow, type Row } from './patch-settings.ts';

const agent = 'dsh';
const home = (): string => namedBy('DSH_HOME')[0] ?? join(homeDir(), '.dsh');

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
  const set = (text: string, row: Row, wanted: boolean | undefined): string => {
    if (wanted === undefined) return text;
    return wanted ? withRow(text, row) : withoutRow(text, row.id);
  };
  const rows = planSettings({
    path: join(home(), 'cordis.patch.yml'),
    what: `the plugin rows of ${agent}`,
    add: hooks || mcp !== false ? (text) => set(set(text, plugin, hooks), server, mcp) : undefined,
    strip: (text) => withoutRow(withoutRow(text, server.id), plugin.id),
  });
  const file = planPluginLoader(hooks, loader());
  // In either order of events, the row never outlives its file.
  return hooks ? [...file, ...rows] : [...rows, ...file];
}

export const hooks: AgentHooks = {
  isPresent: () => existsSync(home()),
  plan,
  diagnose: (worktree) =>
    ifInstalled(
      agent,
      () => plan({ hooks: true, mcp: undefined }),
      () => [firePlugin(loader(), worktree, PROBE)],
    ),
};
