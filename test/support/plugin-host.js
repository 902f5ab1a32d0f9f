// Plays an agent towards its installed plugin. It writes no log, so all that is known of it comes from the plugin.
import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const [agent, id] = process.argv.slice(2);
const cwd = process.cwd();
const handlers = {};
const host = { on: (name, handler) => (handlers[name] = handler) };
const load = (path) => import(`data:text/javascript;base64,${readFileSync(join(process.env.HOME, path), 'base64')}`);
const textOf = (blocks = []) => blocks.map(({ text }) => text).join('');

/** Returns whether the call failed. */
function run({ tool, input }) {
  const path = input.path ?? input.file_path ?? input.filePath;
  if (tool === 'bash') return spawnSync('bash', ['-c', input.command], { stdio: 'ignore' }).status !== 0;
  try {
    if (tool === 'write') writeFileSync(path, input.content);
    else readFileSync(path);
    return false;
  } catch {
    return true;
  }
}

const AGENTS = {
  async pi() {
    await (await load('.pi/agent/extensions/elbowroom.js')).default(host);
    const context = { cwd, sessionManager: { getSessionId: () => id } };
    const emit = (name, event) => handlers[name]?.(event, context);
    const event = ({ tool, input, call, outer }) => ({
      toolName: tool,
      input,
      toolCallId: call,
      parentToolCallId: outer,
    });
    await emit('session_start', { reason: 'startup' });
    return {
      prompt: async () => (await emit('before_agent_start', {}))?.message.content,
      before: async (step) => (await emit('tool_call', event(step)))?.reason,
      after: async (step, isError) =>
        textOf((await emit('tool_result', { ...event(step), content: [], isError }))?.content),
    };
  },
  async dsh() {
    await (await load('.dsh/elbowroom.mjs')).apply(host);
    const agent = { session: { header: { id, cwd, version: 0 } } };
    const emit = async (name, args, decision) => (await handlers[name]?.(...args, async () => decision)) ?? decision;
    const exec = ({ tool, input, call, outer }) => ({
      name: tool,
      arguments: input,
      callId: call,
      parent: outer,
      agent,
    });
    const entry = { kind: 'enter', messages: [{ source: { kind: 'user' }, content: [] }] };
    return {
      prompt: async () => textOf((await emit('agent/pre-step', [{ agent }], entry)).messages.at(-1).content),
      before: async (step) => (await emit('tools/pre-execute', [exec(step)], { kind: 'allow' })).reason,
      after: async (step, isError) =>
        textOf((await emit('tools/post-execute', [exec(step), { content: [], isError }], { kind: 'accept' })).content),
    };
  },
  async opencode() {
    const hooks = await (await load('.config/opencode/plugins/elbowroom.js')).Elbowroom({ directory: cwd });
    const call = ({ tool, input, call }) => ({ tool, args: input, sessionID: id, callID: call });
    async function request(role, part) {
      const message = { info: { role, sessionID: id }, parts: [{ id: randomUUID(), ...part }] };
      await hooks['experimental.chat.messages.transform']?.({}, { messages: [message] });
      return message.parts;
    }
    return {
      prompt: async () => textOf(await request('user', { type: 'text', text: '' })),
      before: (step) => hooks['tool.execute.before']?.(call(step), call(step)).catch(({ message }) => message),
      async after(step, hasFailed) {
        const state = { status: 'error', error: '', input: step.input };
        if (hasFailed) return (await request('assistant', { ...call(step), state }))[0].state.error;
        const result = { output: '' };
        await hooks['tool.execute.after']?.(call(step), result);
        return result.output;
      },
    };
  },
};

const started = AGENTS[agent]();
process.on('message', async (message) => {
  const { prompt, before, after } = await started;
  const step = { ...message, call: randomUUID() };
  const refusal = step.tool && (await before(step));
  const told = refusal || (await (step.tool ? after(step, run(step)) : prompt()));
  process.send({ refused: Boolean(refusal), told: told ?? '' });
});
