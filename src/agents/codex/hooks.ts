import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { homeDir } from '../../platform/places.ts';
import { fireCommandHook, ifInstalled } from '../hook-probe.ts';
import type { AgentHooks } from '../hooks.ts';
import { namedBy } from '../reading/folders.ts';
import { COMMON_EVENTS, planCommandHooks, type CommandHooks } from '../settings/command-hooks.ts';
import { diagnoseTrust } from './hook-trust.ts';
import { planServer } from './mcp-settings.ts';

const agent = 'codex';
const home = (): string => namedBy('CODEX_HOME')[0] ?? join(homeDir(), '.codex');
const configPath = (): string => join(home(), 'config.toml');
const settings = (): CommandHooks => ({ agent, path: join(home(), 'hooks.json'), events: COMMON_EVENTS });

export const hooks: AgentHooks = {
  isPresent: () => existsSync(home()),
  plan: (wanted) => [...planCommandHooks(wanted.hooks, settings()), ...planServer(wanted.mcp, configPath())],
  advice: "Codex skips a hook until you trust it: type /hooks in Codex, and trust elbowroom's.",
  diagnose: (worktree) =>
    ifInstalled(
      agent,
      () => planCommandHooks(true, settings()),
      () => [fireCommandHook(agent, worktree), diagnoseTrust(settings().path, configPath())],
    ),
};
