// Codex skips, in silence, a hook whose hash the user has not stored by trusting it. We only ever read that.
import type * as Crypto from 'node:crypto';
import { readText } from '../../platform/disk.ts';
import { lazy } from '../../platform/lazy.ts';
import { realPath } from '../../platform/paths.ts';
import type { Finding } from '../hooks.ts';
import { hookEntry, installedHooks, type InstalledHook } from '../settings/command-hooks.ts';
import { parseConfig, type CodexConfig } from './mcp-settings.ts';

const snakeCase = (event: string): string => event.replace(/\B[A-Z]/g, '_$&').toLowerCase();

/** Codex hashes the hook as JSON with sorted keys and its defaults filled in. */
function hashOf({ event, command }: InstalledHook): string {
  const { type, timeout = 1 } = hookEntry(event, command);
  const identity = { event_name: snakeCase(event), hooks: [{ async: false, command, timeout, type }] };
  return `sha256:${lazy<typeof Crypto>('node:crypto').createHash('sha256').update(JSON.stringify(identity)).digest('hex')}`;
}

function isTrusted(hook: InstalledHook, hooksPath: string, config: CodexConfig): boolean {
  const position = `:${snakeCase(hook.event)}:${hook.group}:${hook.index}`;
  return Object.entries(config.hooks?.state ?? {}).some(
    ([key, state]) =>
      key.endsWith(position) &&
      realPath(key.slice(0, -position.length)) === realPath(hooksPath) &&
      state.enabled !== false &&
      state.trusted_hash === hashOf(hook),
  );
}

export function diagnoseTrust(hooksPath: string, configPath: string): Finding {
  let config: CodexConfig;
  try {
    config = parseConfig(readText(configPath) ?? '');
  } catch {
    return { ok: false, what: `${configPath} cannot be parsed`, mend: 'mend that file' };
  }
  if (config.features?.hooks === false) {
    return { ok: false, what: 'codex runs no hooks', mend: `remove "hooks = false" from ${configPath}` };
  }
  const untrusted = installedHooks(readText(hooksPath) ?? '').filter((hook) => !isTrusted(hook, hooksPath, config));
  if (untrusted.length === 0) return { ok: true, what: 'codex trusts the hooks' };
  return {
    ok: false,
    what: `codex skips these untrusted hooks: ${untrusted.map((hook) => hook.event).join(', ')}`,
    mend: "type /hooks in Codex, and trust elbowroom's",
  };
}
