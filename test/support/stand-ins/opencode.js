import { mkdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const TABLES = `
  PRAGMA journal_mode = WAL;
  PRAGMA synchronous = OFF;
  CREATE TABLE IF NOT EXISTS session (id PRIMARY KEY, parent_id, directory, title, time_created, time_updated);
  CREATE TABLE IF NOT EXISTS message (id PRIMARY KEY, session_id, time_created, time_updated, data);
  CREATE TABLE IF NOT EXISTS part (id PRIMARY KEY, message_id, session_id, time_created, time_updated, data);`;

export function opencode({ home, cwd, parent }) {
  const id = `ses_${crypto.randomUUID().replaceAll('-', '').slice(0, 26)}`;
  const log = join(home, '.local/share/opencode/opencode.db');
  mkdirSync(dirname(log), { recursive: true });
  const database = new (createRequire(import.meta.url)('libsql'))(log, { timeout: 5000 });
  database.exec(TABLES);
  const put = (table, ...values) =>
    database.prepare(`REPLACE INTO ${table} VALUES (${values.map(() => '?')})`).run(values);
  const started = new Map();
  let count = 0;

  function say(message, part, at = Date.now(), key = `${id}_${String(++count).padStart(6, '0')}`) {
    put('message', `msg_${key}`, id, at, Date.now(), JSON.stringify(message));
    put('part', `prt_${key}`, `msg_${key}`, id, at, Date.now(), JSON.stringify(part));
    database.prepare('UPDATE session SET time_updated = ? WHERE id = ?').run([Date.now(), id]);
    return [at, key];
  }

  return {
    id,
    log,
    title: 'opencode',
    env: (pid) => ({ OPENCODE: '1', OPENCODE_PID: String(pid) }),
    tools: {
      sh: (command) => ['bash', { command }],
      read: (filePath) => ['read', { filePath }],
      write: (filePath, content) => ['write', { filePath, content }],
      edit: (filePath, oldString, newString) => ['edit', { filePath, oldString, newString }],
    },
    begin: (pid, title) => put('session', id, parent?.id ?? null, cwd, title, Date.now(), Date.now()),
    prompt: (text) => say({ role: 'user' }, { type: 'text', text }),
    call({ id: callID, name: tool, input }) {
      const state = { status: 'running', input, time: { start: Date.now() } };
      started.set(callID, say({ role: 'assistant' }, { type: 'tool', tool, callID, state }, state.time.start));
    },
    result({ id: callID, name: tool, input, kind }, { status, before }) {
      const [start, key] = started.get(callID);
      const metadata = kind === 'sh' ? { exit: status } : { exists: before !== null };
      const state = {
        status: status && kind !== 'sh' ? 'error' : 'completed',
        input,
        metadata,
        time: { start, end: Date.now() },
      };
      say({ role: 'assistant' }, { type: 'tool', tool, callID, state }, start, key);
    },
    idle: (text) => say({ role: 'assistant', finish: 'stop', time: { completed: Date.now() } }, { type: 'text', text }),
  };
}
