// Fires an installed hook as its agent would. The command in the probe is only described to the gate, and never run.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { messageOf } from '../model/failure.ts';
import type { Worktree } from '../model/worktree.ts';
import { readText } from '../platform/disk.ts';
import { environment } from '../platform/scope.ts';
import type { FileEdit, Finding } from './hooks.ts';
import { hookCommand } from './settings/command-hooks.ts';
import type { PluginLoader } from './settings/plugin-loader.ts';

const PROBE = { session: 'elbowroom-probe', input: { command: 'git reset --hard' } };
const MEND = 'elbowroom init';

function fire(agent: string, { root }: Worktree, program: string, args: string[], input = ''): Finding {
  const folder = mkdtempSync(join(tmpdir(), 'elbowroom-probe-'));
  try {
    const env = { ...environment(), ELBOWROOM_PROBE: join(folder, 'fired') };
    const { stdout } = spawnSync(program, args, { cwd: root, env, input, encoding: 'utf8', timeout: 15_000 });
    return readText(env.ELBOWROOM_PROBE) && stdout.includes('elbowroom: blocked')
      ? { ok: true, what: `the hook of ${agent} fires` }
      : { ok: false, what: `the hook of ${agent} is installed, but does not reach the gate`, mend: MEND };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Runs `diagnose` only where `init` would have nothing to add. */
export function ifInstalled(agent: string, plan: () => FileEdit[], diagnose: () => Finding[]): Finding[] {
  try {
    const missing = plan().at(-1);
    if (!missing) return diagnose();
    return [{ ok: false, what: `the hooks of ${agent} are missing or out of date in ${missing.path}`, mend: MEND }];
  } catch (error) {
    return [{ ok: false, what: messageOf(error), mend: `mend that file, then run ${MEND}` }];
  }
}

/** What an agent calls the event before a tool call, and its shell tool. */
export interface ProbeNames {
  event: string;
  tool: string;
}

export function fireCommandHook(agent: string, worktree: Worktree, names?: ProbeNames): Finding {
  const payload = {
    session_id: PROBE.session,
    cwd: worktree.root,
    hook_event_name: names?.event ?? 'PreToolUse',
    tool_name: names?.tool ?? 'Bash',
    tool_input: PROBE.input,
    tool_use_id: PROBE.session,
  };
  return fire(agent, worktree, '/bin/sh', ['-c', hookCommand(agent)], JSON.stringify(payload));
}

/**
 * `drive` is JavaScript that plays the agent and prints the refusal. It has the loader's exports as `plugin`, a `host`
 * whose `on` fills `handlers`, and `session`, `cwd` and `input`.
 */
export function firePlugin({ agent, path }: PluginLoader, worktree: Worktree, drive: string): Finding {
  // As a data URL, the loader is a module whatever its extension and the package.json above it say.
  const script = `import { readFileSync } from 'node:fs';
    const source = readFileSync(new URL(${JSON.stringify(pathToFileURL(path).href)}), 'base64');
    const plugin = await import('data:text/javascript;base64,' + source);
    const { session, input } = ${JSON.stringify(PROBE)}, cwd = process.cwd(), handlers = {};
    const host = { on: (name, handler) => (handlers[name] = handler) };
    ${drive}`;
  return fire(agent, worktree, process.execPath, ['--input-type=module', '-e', script]);
}
