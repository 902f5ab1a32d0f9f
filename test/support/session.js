// A stand-in for an agent's session: a real process under the agent's name, logs in its format, and real effects.
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { claudeCode } from './stand-ins/claude-code.js';
import { codex } from './stand-ins/codex.js';
import { copilot } from './stand-ins/copilot.js';
import { dsh } from './stand-ins/dsh.js';
import { gemini } from './stand-ins/gemini.js';
import { fireHooks } from './stand-ins/hooks.js';
import { opencode } from './stand-ins/opencode.js';
import { pi } from './stand-ins/pi.js';
import { startProcess } from './stand-ins/process.js';
import { qwen } from './stand-ins/qwen.js';

const FORMATS = { 'claude-code': claudeCode, codex, dsh, pi, opencode, gemini, copilot, qwen };
const processes = new WeakMap();

const textAt = (path) => (existsSync(path) ? readFileSync(path, 'utf8') : null);
const done = (stdout = '') => ({ status: 0, stdout, stderr: '' });
const failed = (stderr) => ({ status: 1, stdout: '', stderr });

/** Files are stamped by a clock that lags a tick, and no real agent makes two calls within one. */
const breathe = () => new Promise((resume) => setTimeout(resume, 12));

/**
 * The session is in mid-turn until `idle()`. Options:
 * - `parent`: a session of which this one is a sub-agent; for pi or another agent, an agent CLI that it started.
 * - `cleared`: a session whose process this one takes over, as after `/clear`.
 */
export async function startSession(
  world,
  agent,
  { cwd: folder = '.', title = 'Work on the shop', parent, cleared } = {},
) {
  const cwd = realpathSync(world.path(folder));
  const delegator = parent?.agent === agent && agent !== 'pi' ? parent : undefined;
  const format = FORMATS[agent]({ home: world.home, cwd, parent: delegator });
  const inherited = delegator ? {} : parent?.variables;
  const shared = !format.lock && processes.get(delegator ?? cleared);
  const host = shared || (await startProcess(world, { ...format, cwd, env: { ...world.env, ...inherited } }));
  const variables = { ...inherited, ...format.env(host.pid) };
  let [calls, isBusy] = [0, false];

  function fire(event, fields) {
    const settings = ['hooks', 'full'].includes(world.setup) ? format.settings : undefined;
    const run = (command, input) => host.run({ command, input, cwd, env: { ...world.env, ...inherited } });
    const payload = { ...format.payload, hook_event_name: event, ...fields };
    return fireHooks(settings, format.speak?.(payload) ?? payload, run, format.hear);
  }

  async function prompt(text = title) {
    isBusy = true;
    format.prompt(text);
    return delegator ? '' : (await fire('UserPromptSubmit', { prompt: text })).told;
  }

  async function act(kind, args, perform) {
    const heard = isBusy ? '' : await prompt();
    const [name, input] = format.tools[kind](...args);
    const call = { id: `call_${format.id.slice(-6)}_${++calls}`, kind, name, input, path: args[0] };
    const fields = { tool_name: name, tool_input: input, tool_use_id: call.id };
    await breathe();
    format.call(call);
    const { refused, told: advice } = await fire('PreToolUse', fields);
    const result = refused ? failed(advice) : await perform();
    const isSilent = refused || result.status === null || (result.status !== 0 && kind !== 'sh');
    const event = (result.status !== 0 && format.failureEvent) || 'PostToolUse';
    const later = isSilent ? '' : (await fire(event, { ...fields, tool_response: result.stdout })).told;
    const { status, stdout, stderr } = result;
    const told = heard + stdout + stderr + (refused ? '' : advice) + later;
    if (status !== null) format.result(call, { ...result, refused, told });
    await breathe();
    return { status, stdout, stderr, told };
  }

  function change(kind, path, args, contentFrom) {
    const file = resolve(cwd, path);
    return act(kind, [file, ...args], () => {
      const before = textAt(file);
      const after = contentFrom(before);
      if (after === undefined) return failed('The text to replace was not found.');
      world.put(file, after);
      return { ...done(), before, after };
    });
  }

  const session = {
    id: format.id,
    agent,
    cwd,
    log: format.log,
    pid: host.pid,
    variables,
    /** What its commands run with. */
    get env() {
      return { ...world.env, ...variables };
    },
    prompt,
    sh: (command) => act('sh', [command], () => host.run({ command, cwd, env: session.env })),
    read(path) {
      const file = resolve(cwd, path);
      return act('read', [file], () => (existsSync(file) ? done(textAt(file)) : failed('No such file.')));
    },
    /** Writes the whole file without reading it first. */
    write: (path, content) => change('write', path, [content], () => content),
    /** Reads the file, then replaces text in it. */
    async edit(path, old, text) {
      const read = await session.read(path);
      const result = await change('edit', path, [old, text], (before) =>
        before?.includes(old) ? before.replace(old, () => text) : undefined,
      );
      return { ...result, told: read.told.replace(read.stdout, '') + result.told };
    },
    /** Changes line `n` of src/cart.js or src/tax.js so that it holds `mark`. */
    touch: (name, n, mark) =>
      session.edit(`src/${name}.js`, `export const ${name}${n} = ${n};`, `export const ${name}${n} = '${mark}';`),
    async idle(reply = 'Done.') {
      if (isBusy) format.idle(reply);
      isBusy = false;
    },
    async exit() {
      await session.idle();
      await fire(delegator ? 'SubagentStop' : 'SessionEnd', { reason: 'other' });
      format.end?.();
      if (!delegator || !shared) await host.kill({ withChildren: false });
      // Start times are known only to a few ticks, so the next process must be plainly younger than this log.
      await new Promise((resume) => setTimeout(resume, 80));
    },
    crash: () => host.kill(),
  };
  processes.set(session, host);
  world.sessions.push(session);
  format.begin(host.pid, title);
  await fire(delegator ? 'SubagentStart' : 'SessionStart', { source: cleared ? 'clear' : 'startup' });
  await prompt();
  return session;
}
