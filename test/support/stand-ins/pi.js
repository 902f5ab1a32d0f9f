import { join } from 'node:path';
import { appendRows, now, projectFolder, textBlocks, timedId } from './rows.js';

export function pi({ home, cwd }) {
  const id = timedId();
  const log = join(home, '.pi/agent/sessions', projectFolder(cwd), `${now().replace(/[:.]/g, '-')}_${id}.jsonl`);
  const say = (message) => appendRows(log, { type: 'message', timestamp: now(), message });
  return {
    id,
    log,
    title: 'pi',
    env: () => ({ PI_SESSION_ID: id, PI_SESSION_FILE: log, PI_CODING_AGENT: 'true' }),
    tools: {
      sh: (command) => ['bash', { command }],
      read: (path) => ['read', { path }],
      write: (path, content) => ['write', { path, content }],
      edit: (path, oldText, newText) => ['edit', { path, edits: [{ oldText, newText }] }],
    },
    begin: (pid, name) =>
      appendRows(
        log,
        { type: 'session', version: 3, id, timestamp: now(), cwd },
        { type: 'session_info', timestamp: now(), name },
      ),
    prompt: (text) => say({ role: 'user', content: textBlocks(text) }),
    call: ({ id, name, input }) =>
      say({ role: 'assistant', content: [{ type: 'toolCall', id, name, arguments: input }], stopReason: 'toolUse' }),
    result({ id, name, kind }, { status, told }) {
      const text = status && kind === 'sh' ? `${told}\n\nCommand exited with code ${status}` : told;
      say({ role: 'toolResult', toolCallId: id, toolName: name, content: textBlocks(text), isError: status !== 0 });
    },
    idle: (text) => say({ role: 'assistant', content: textBlocks(text), stopReason: 'stop' }),
  };
}
