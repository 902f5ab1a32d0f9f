import { createGuard, harmless } from './guard.mjs';

const sessionOf = ({ cwd, sessionManager }) => ({
  id: sessionManager.getSessionId(),
  cwd,
  log: sessionManager.getSessionFile?.(),
});

const callOf = ({ toolCallId, toolName, input, parentToolCallId }) => ({
  id: toolCallId,
  tool: toolName,
  input,
  isNested: Boolean(parentToolCallId),
});

export default function plugin(pi) {
  const guard = createGuard('pi', process.env);
  const on = (name, handler) =>
    pi.on(
      name,
      harmless((event, context) => handler(event, sessionOf(context))),
    );

  on('session_start', ({ reason }, session) => guard.start(session, reason === 'new' ? 'clear' : reason));
  on('session_shutdown', ({ reason }, session) => (reason === 'reload' ? undefined : guard.end(session)));

  on('before_agent_start', async (event, session) => {
    const content = await guard.prompt(session);
    return content && { message: { customType: 'elbowroom', content, display: true } };
  });

  on('tool_call', async (event, session) => {
    const reason = await guard.before(session, callOf(event));
    return reason && { block: true, reason };
  });

  on('tool_result', async (event, session) => {
    const text = await guard.after(session, callOf(event), event.isError);
    return text && { content: [...event.content, { type: 'text', text: `\n${text}` }] };
  });
}
