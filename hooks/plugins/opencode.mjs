import { createGuard, harmless } from './guard.mjs';
import { putShimOnPath } from './places.mjs';

export default function plugin({ directory }) {
  const guard = createGuard('opencode');
  const sessionOf = (id) => ({ id, cwd: directory });
  /** Notes by the id of the message part that carries them. opencode does not store them, so each request adds them. */
  const carried = new Map();

  const refusalOf = harmless(({ tool, sessionID, callID }, { args }) =>
    guard.before(sessionOf(sessionID), { id: callID, tool, input: args }),
  );

  // A failed call has no `after` hook, and a prompt's own text is the user's: both get their notes on the way out.
  async function collect({ info, parts }) {
    const session = sessionOf(info.sessionID);
    const carriers =
      info.role === 'user'
        ? parts.filter(({ type, ignored }) => type === 'text' && !ignored).slice(-1)
        : parts.filter(({ state }) => state?.status === 'error');
    for (const { id, callID, tool, state } of carriers.filter(({ id }) => !carried.has(id))) {
      const text = await (state
        ? guard.after(session, { id: callID, tool, input: state.input }, true)
        : guard.prompt(session));
      if (text) carried.set(id, text);
    }
  }

  function withNote(part) {
    const text = carried.get(part.id);
    if (!text) return [part];
    if (part.state) return [{ ...part, state: { ...part.state, error: `${part.state.error}\n\n${text}` } }];
    return [part, { ...part, id: `${part.id}-elbowroom`, text, synthetic: true }];
  }

  return {
    'tool.execute.before': async (call, output) => {
      const reason = await refusalOf(call, output);
      if (reason) throw new Error(reason);
    },
    'tool.execute.after': harmless(async ({ tool, sessionID, callID, args }, result) => {
      const hasFailed = tool === 'bash' && Boolean(result.metadata?.exit);
      const text = await guard.after(sessionOf(sessionID), { id: callID, tool, input: args }, hasFailed);
      if (!text) return;
      // An MCP tool's result is a list of blocks.
      if (Array.isArray(result.content)) result.content.push({ type: 'text', text });
      else result.output += `\n\n${text}`;
    }),
    'experimental.chat.messages.transform': harmless(async (input, { messages }) => {
      await collect(messages.at(-1));
      if (carried.size > 0) for (const message of messages) message.parts = message.parts.flatMap(withNote);
    }),
    'shell.env': harmless(({ sessionID }, { env }) => {
      if (sessionID) env.ELBOWROOM_SESSION_ID = sessionID;
      putShimOnPath(env);
    }),
  };
}
