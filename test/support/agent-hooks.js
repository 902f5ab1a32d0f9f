// Fires the installed command hooks with payloads that the real agents sent, and hosts the installed plugins.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const SETTINGS = { 'claude-code': '../home/.claude/settings.json', codex: '../home/.codex/hooks.json' };
const HOMES = ['.claude', '.codex', '.dsh', '.pi/agent', '.config/opencode'];
export const LAUNCHER = '../home/.local/share/elbowroom/launcher';

export async function guardAllAgents(world, setup = 'hooks') {
  for (const home of HOMES) mkdirSync(join(world.home, home), { recursive: true });
  await world.guard(setup);
}

export function payloadOf(world, agent, name, changes) {
  const recorded = readFileSync(new URL(`../fixtures/hook-payloads/${agent}/${name}.json`, import.meta.url), 'utf8');
  return { ...JSON.parse(recorded.replaceAll('/tmp/demo', world.dir)), ...changes };
}

/** `payload` is a recording's name, or `{text}`. Resolves to what the model would hear. */
export async function fire(world, agent, payload, changes) {
  const input = payload.text ?? JSON.stringify(payloadOf(world, agent, payload, changes));
  const { command } = JSON.parse(world.text(SETTINGS[agent])).hooks.PreToolUse.at(-1).hooks[0];
  const { status, stdout, stderr } = await world.sh(command, { input });
  if (status !== 0 || stderr) throw new Error(`the hook exited with ${status}: ${stderr}`);
  const answer = stdout ? JSON.parse(stdout).hookSpecificOutput : {};
  return {
    refused: answer.permissionDecision === 'deny',
    told: answer.permissionDecisionReason ?? answer.additionalContext ?? '',
  };
}

/** Puts a script in the launcher's place that counts its starts. */
export function countStarts(world) {
  world.put(LAUNCHER, `#!/bin/sh\necho >> '${world.path('../starts')}'\ncat > /dev/null\n`);
  return () => world.text('../starts').length;
}

/** A process that loads the agent's installed plugin, and calls it as the agent does. */
export function hostPlugin(world, agent, { cwd = '.', args = [] } = {}) {
  const id = `${agent}-${Math.random().toString(16).slice(2)}`;
  const options = { cwd: world.path(cwd), env: world.env, execArgv: [] };
  const child = fork(new URL('plugin-host.js', import.meta.url), [agent, id, ...args], options);
  const exited = once(child, 'exit');
  const crash = () => (child.kill('SIGKILL'), exited);
  world.cleanups.push(crash);
  const ask = async (step) => (child.send(step), (await once(child, 'message'))[0]);
  return { id, crash, prompt: () => ask({}), call: (tool, input, rest) => ask({ tool, input, ...rest }) };
}
