// Fires an installed hook as its agent would. The command in a probe is only described to the gate, and never run.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { plainEnvironment } from '../git/environment.ts';
import { messageOf } from '../model/failure.ts';
import type { Worktree } from '../model/worktree.ts';
import { readText } from '../platform/disk.ts';
import type { FileEdit, Finding } from './hooks.ts';
import { hookCommand } from './settings/command-hooks.ts';
import type { PluginLoader } from './settings/plugin-loader.ts';

/** What an agent calls the event before a tool call, and its shell tool. */
export interface ProbeNames {
  event: string;
  tool: string;
}

interface Probe {
  argv: [string, ...string[]];
  input?: string;
}

const SESSION = 'elbowroom-probe';
const DESTRUCTIVE = { command: 'git reset --hard' };
const MEND = 'elbowroom init';

/** The probe may use `$PROBE_FILE` as a scratch file. It starts without the shim on its PATH. */
function run({ argv: [program, ...args], input = '' }: Probe, cwd: string): { output: string; hasFired: boolean } {
  const folder = mkdtempSync(join(tmpdir(), 'elbowroom-probe-'));
  try {
    const env = { ...plainEnvironment(), ELBOWROOM_PROBE: join(folder, 'fired'), PROBE_FILE: join(folder, 'scratch') };
    const { stdout } = spawnSync(program, args, { cwd, env, input, encoding: 'utf8', timeout: 15_000 });
    return { output: stdout ?? '', hasFired: Boolean(readText(env.ELBOWROOM_PROBE)) };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function fire(agent: string, { root }: Worktree, probe: Probe): Finding {
  const { output, hasFired } = run(probe, root);
  return hasFired && output.includes('elbowroom: blocked')
    ? { ok: true, what: `the hook of ${agent} fires` }
    : { ok: false, what: `the hook of ${agent} is installed, but does not reach the gate`, mend: MEND };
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

export function fireCommandHook(agent: string, worktree: Worktree, names?: ProbeNames): Finding {
  const payload = {
    session_id: SESSION,
    cwd: worktree.root,
    hook_event_name: names?.event ?? 'PreToolUse',
    tool_name: names?.tool ?? 'Bash',
    tool_input: DESTRUCTIVE,
    tool_use_id: SESSION,
  };
  return fire(agent, worktree, { argv: ['/bin/sh', '-c', hookCommand(agent)], input: JSON.stringify(payload) });
}

function playing({ path }: PluginLoader, drive: string, input: object): Probe {
  // As a data URL, the loader is a module whatever its extension and the package.json above it say.
  const script = `import { readFileSync } from 'node:fs';
    const source = readFileSync(new URL(${JSON.stringify(pathToFileURL(path).href)}), 'base64');
    const plugin = await import('data:text/javascript;base64,' + source);
    const session = '${SESSION}', input = ${JSON.stringify(input)}, cwd = process.cwd(), handlers = {};
    const host = { on: (name, handler) => (handlers[name] = handler) };
    ${drive}`;
  return { argv: [process.execPath, '--input-type=module', '-e', script] };
}

/**
 * `drive` is JavaScript that plays the agent up to the start of a command, and prints any refusal. It has the loader's
 * exports as `plugin`, a `host` whose `on` fills `handlers`, and `session`, `cwd` and `input`.
 */
export const firePlugin = (loader: PluginLoader, worktree: Worktree, drive: string): Finding =>
  fire(loader.agent, worktree, playing(loader, drive, DESTRUCTIVE));

/** Outside any repository, so that nothing is judged or recorded. */
const lastLineOf = (probe: Probe): string => run(probe, '/').output.trimEnd().split('\n').at(-1) ?? '';

export const pathAfterPlugin = (loader: PluginLoader, drive: string): string =>
  lastLineOf(playing(loader, `${drive};\nconsole.log(process.env.PATH);`, { command: 'true' }));

/** `script` is sh that plays the agent. Its standard input is the payload of a session's start. */
export const pathAfterScript = (script: string): string =>
  lastLineOf({
    argv: ['/bin/sh', '-c', `${script}\necho "$PATH"`],
    input: JSON.stringify({ session_id: SESSION, cwd: '/', hook_event_name: 'SessionStart' }),
  });
