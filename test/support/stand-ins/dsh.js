// Format v4, with compression off.
import { join } from 'node:path';
import { appendRows, projectFolder, textBlocks } from './rows.js';

export function dsh({ home, cwd, parent }) {
  const id = `${parent ? '' : 'session-'}${crypto.randomUUID()}`;
  const log = join(home, '.dsh/sessions', projectFolder(cwd), id, 'session.v4.jsonl');
  let seq = 0;
  const row = (type, data = {}) => appendRows(log, { type, seq: seq++, time: Date.now(), data });
  return {
    id,
    log,
    title: 'dsh',
    env: () => ({ DSH_SESSION_ID: id, DSH_SHELL: '1' }),
    tools: {
      sh: (command) => ['bash', { command }],
      read: (file_path) => ['read', { file_path }],
      write: (file_path, content) => ['write', { file_path, content }],
      edit: (file_path, old_string, new_string) => ['edit', { file_path, old_string, new_string }],
    },
    begin(pid, title) {
      const lineage = parent && { parentSession: parent.id, origin: 'subagent' };
      appendRows(log, { type: 'session', version: 4, id, createdAt: Date.now(), cwd, ...lineage });
      row('session/title', { title });
    },
    prompt(text) {
      row('turn/start');
      row('user/message', { content: textBlocks(text), source: { kind: 'user' } });
    },
    call: ({ id, name, input }) => row('tool/call', { callId: id, name, arguments: JSON.stringify(input) }),
    result({ id, kind }, { status, told }) {
      const content = textBlocks(status && kind === 'sh' ? `${told}\n[exit code: ${status}]` : told);
      row('tool/result', { message: { source: { callId: id }, content, isError: status !== 0 && kind !== 'sh' } });
    },
    idle(text) {
      row('assistant/message', { message: { content: textBlocks(text) } });
      row('turn/end');
    },
  };
}
