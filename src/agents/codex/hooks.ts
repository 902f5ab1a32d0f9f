import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fireCommandHook, ifInstalled } from '../hook-probe.ts';
import type { AgentHooks } from '../hooks.ts';
import { homeFrom } from '../reading/folders.ts';
import { COMMON_EVENTS, hookEntries, type CommandHooks } from '../settings/command-hooks.ts';
import { planEntries } from '../settings/file.ts';
import { diagnoseTrust } from './hook-trust.ts';
import { serverEntry } from './mcp-settings.ts';

const agent = 'codex';
const home = (): string => homeFrom('CODEX_HOME', '.codex');
const configPath = (): string => join(home(), 'config.toml');
const settings = (): CommandHooks => ({ agent, path: join(home(), 'hooks.json'), events: COMMON_EVENTS });

export const hooks: AgentHooks = {
  isPresent: () => existsSync(home()),
  plan: (wanted) => planEntries(hookEntries(wanted.hooks, settings()), serverEntry(wanted.mcp, configPath())),
  advice: "Codex skips a hook until you trust it: type /hooks in Codex, and trust elbowroom's.",
  diagnose: (worktree) =>
    ifInstalled(
      agent,
      () => planEntries(hookEntries(true, settings())),
      () => [fireCommandHook(agent, worktree), diagnoseTrust(settings().path, configPath())],
    ),
};
