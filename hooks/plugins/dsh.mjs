import { createGuard, harmless } from './guard.mjs';

function sessionOf(agent) {
  const { id, cwd = process.cwd(), origin, parentSession } = agent.session.header;
  return { id, cwd, parent: origin === 'subagent' ? parentSession : undefined };
}

/** The shell that keeps its folder between calls has the same name as the other, but takes no description. */
const isPersistentShell = (exec) => exec.name === 'bash' && !exec.arguments?.description;
const CHANGES_FOLDER = /\b(cd|pushd|popd)\b/;
const WAS_RESET = 'The persistent bash shell was reset';

/** The last log format that is known to accept a message whose source is `plugin`. */
const LAST_PLUGIN_SOURCE = 3;

export default function plugin(ctx) {
  const guard = createGuard('dsh', process.env);
  /** By session, the commands that have moved its persistent shell. The gate works out the folder from them. */
  const moves = new Map();

  const callOf = (exec) => ({
    id: exec.callId,
    tool: exec.name,
    input: exec.arguments,
    isNested: Boolean(exec.parent),
    extra: isPersistentShell(exec) && { earlier_commands: moves.get(sessionOf(exec.agent).id) ?? [] },
  });

  function followShell(exec, { content, isError }) {
    const { id } = sessionOf(exec.agent);
    const { command } = exec.arguments;
    if (exec.signal?.aborted || content?.some(({ text }) => text?.includes(WAS_RESET))) moves.delete(id);
    else if (!isError && CHANGES_FOLDER.test(command)) moves.set(id, [...(moves.get(id) ?? []), command]);
  }

  const refusalOf = harmless((exec) => guard.before(sessionOf(exec.agent), callOf(exec)));

  const withNotes = harmless(async (exec, result, decision) => {
    // A decision that replaces the value cannot carry text, so like a nested call it leaves the notes for the next.
    const call = { ...callOf(exec), ...('value' in decision && { isNested: true }) };
    if (isPersistentShell(exec)) followShell(exec, result);
    const text = await guard.after(sessionOf(exec.agent), call, result.isError);
    if (!text) return undefined;
    const key = decision.kind === 'block' ? 'feedback' : 'content';
    return { ...decision, [key]: [...(decision[key] ?? result.content), { type: 'text', text: `\n${text}` }] };
  });

  // Only a step that a prompt has begun gets a message, so none ever starts a turn.
  const withMessage = harmless(async (agent, decision) => {
    if (!decision.messages?.some(({ source }) => source.kind === 'user')) return undefined;
    if (agent.session.header.version > LAST_PLUGIN_SOURCE) return guard.start(sessionOf(agent));
    const text = await guard.prompt(sessionOf(agent));
    if (!text) return undefined;
    const source = { kind: 'plugin', plugin: 'elbowroom' };
    const message = { id: crypto.randomUUID(), role: 'user', source, content: [{ type: 'text', text }] };
    return { ...decision, messages: [...decision.messages, message] };
  });

  ctx.on('tools/pre-execute', async (exec, next) => {
    const reason = await refusalOf(exec);
    return reason ? { kind: 'deny', reason } : next();
  });
  ctx.on('tools/post-execute', async (exec, result, next) => {
    const decision = await next();
    return (await withNotes(exec, result, decision)) ?? decision;
  });
  ctx.on('agent/pre-step', async (step, next) => {
    const decision = await next();
    return (await withMessage(step?.agent, decision)) ?? decision;
  });
  ctx.on(
    'agent/disposed',
    harmless(({ agent }) => {
      moves.delete(sessionOf(agent).id);
      return guard.end(sessionOf(agent));
    }),
  );
}
