import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import type { SampleCall, SampleEvent, SampleFormat } from '../sample-format.ts';

const toolUse = (call: SampleCall): object =>
  call.kind === 'edit'
    ? { name: 'Edit', input: { file_path: call.path, old_string: call.from, new_string: call.to, replace_all: false } }
    : { name: 'Bash', input: { command: call.text } };

function body(event: SampleEvent): object {
  if (event.kind === 'prompt')
    return { type: 'user', promptSource: 'typed', message: { role: 'user', content: event.text } };
  const { id, call } = event;
  if (event.kind === 'call')
    return { type: 'assistant', message: { role: 'assistant', content: [{ type: 'tool_use', id, ...toolUse(call) }] } };
  const content = event.failed ? `Exit code 1\n${event.output}` : event.output;
  const result =
    call.kind === 'edit'
      ? { filePath: call.path, oldString: call.from, newString: call.to, replaceAll: false, originalFile: null }
      : { stdout: event.output, stderr: '', interrupted: false };
  return {
    type: 'user',
    message: { role: 'user', content: [{ type: 'tool_result', tool_use_id: id, content, is_error: event.failed }] },
    toolUseResult: event.failed ? content : result,
  };
}

export const sample: SampleFormat = {
  agent: 'claude-code',
  processTitle: 'claude',
  logPath: ({ home, cwd, id }) => join(home, '.claude/projects', cwd.replace(/[^a-z\d]/gi, '-'), `${id}.jsonl`),
  header: () => [],
  row: ({ id, cwd }, event, timestamp) => ({ ...body(event), uuid: randomUUID(), timestamp, cwd, sessionId: id }),
  environment: ({ id }, { pid }) => ({ CLAUDECODE: '1', CLAUDE_CODE_SESSION_ID: id, CLAUDE_PID: String(pid) }),
  registration: ({ home, id, cwd }, { pid, start }) => ({
    path: join(home, '.claude/sessions', `${pid}.json`),
    content: { pid, sessionId: id, cwd, startedAt: Date.now(), procStart: start, status: 'busy', entrypoint: 'cli' },
  }),
};
