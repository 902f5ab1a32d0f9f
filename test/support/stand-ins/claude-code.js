import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { processRef } from '../../../src/platform/processes.ts';
import { appendRows, now, textBlocks } from './rows.js';

export function claudeCode({ home, cwd, parent }) {
  const id = parent ? `a${crypto.randomUUID().replaceAll('-', '').slice(0, 16)}` : crypto.randomUUID();
  const root = join(home, '.claude');
  const sessionId = parent?.id ?? id;
  const transcript = parent?.log ?? join(root, 'projects', cwd.replace(/[^a-zA-Z0-9]/g, '-'), `${id}.jsonl`);
  const log = parent ? transcript.replace(/\.jsonl$/, `/subagents/agent-${id}.jsonl`) : transcript;
  const common = { cwd, sessionId, isSidechain: Boolean(parent), agentId: parent && id };
  const say = (type, message, more) =>
    appendRows(log, { ...common, type, message: { role: type, ...message }, timestamp: now(), ...more });
  let entry;
  const entryPath = () => join(root, 'sessions', `${entry.pid}.json`);
  const register = (status) => parent || writeFileSync(entryPath(), JSON.stringify({ ...entry, status }));

  return {
    id,
    log,
    title: 'claude',
    settings: join(root, 'settings.json'),
    payload: { session_id: sessionId, transcript_path: transcript, cwd, agent_id: parent && id },
    failureEvent: 'PostToolUseFailure',
    env: (pid) => ({ CLAUDECODE: '1', CLAUDE_CODE_SESSION_ID: sessionId, CLAUDE_PID: String(pid) }),
    tools: {
      sh: (command) => ['Bash', { command }],
      read: (file_path) => ['Read', { file_path }],
      write: (file_path, content) => ['Write', { file_path, content }],
      edit: (file_path, old_string, new_string) => ['Edit', { file_path, old_string, new_string }],
    },
    begin(pid, title) {
      entry = { pid, sessionId, cwd, startedAt: Date.now(), procStart: processRef(pid).start };
      mkdirSync(join(root, 'sessions'), { recursive: true });
      appendRows(log, { type: 'ai-title', aiTitle: title, sessionId });
    },
    prompt(content) {
      register('busy');
      say('user', { content }, { promptSource: 'typed' });
    },
    call: ({ id, name, input }) =>
      say('assistant', { content: [{ type: 'tool_use', id, name, input }], stop_reason: 'tool_use' }),
    result({ id, kind }, { status, told, refused, before }) {
      const content = status && kind === 'sh' && !refused ? `Exit code ${status}\n${told}` : told;
      const written = {
        type: before === null ? 'create' : 'update',
        originalFile: before?.length < 10_000 ? before : null,
      };
      const block = { type: 'tool_result', tool_use_id: id, content, is_error: status !== 0 };
      say(
        'user',
        { content: [block] },
        { toolUseResult: status ? `Error: ${content}` : kind === 'write' ? written : {} },
      );
    },
    idle(text) {
      say('assistant', { content: textBlocks(text), stop_reason: 'end_turn' });
      register('idle');
    },
    end: () => parent || rmSync(entryPath(), { force: true }),
  };
}
