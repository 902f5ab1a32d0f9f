import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { appendRows, now } from './rows.js';

const EVENTS = { UserPromptSubmit: 'BeforeAgent', PreToolUse: 'BeforeTool', PostToolUse: 'AfterTool' };
const GIT_HOOKS_OFF = { GIT_CONFIG_COUNT: '1', GIT_CONFIG_KEY_0: 'core.hooksPath', GIT_CONFIG_VALUE_0: '' };

/** A failing hook denies the call, and advice before a call is dropped. */
function hear({ status, stdout, stderr }, { hook_event_name: event }) {
  if (status > 1 && stderr) return { refused: true, texts: [stderr] };
  const { decision, reason, hookSpecificOutput } = JSON.parse(stdout || '{}');
  const advice = event === 'BeforeTool' ? undefined : hookSpecificOutput?.additionalContext;
  return { refused: decision === 'deny', texts: [reason, advice] };
}

export function gemini({ home, cwd, parent }) {
  const id = crypto.randomUUID();
  const project = join(home, '.gemini/tmp', basename(cwd));
  const log = join(
    project,
    'chats',
    parent ? `${parent.id}/${id}.jsonl` : `session-2026-01-01T10-00-${id.slice(0, 8)}.jsonl`,
  );
  const messageOf = (type, content) => ({ id: crypto.randomUUID(), timestamp: now(), type, content });
  let asking;
  const update = (call) => appendRows(log, { ...asking, toolCalls: [{ ...call, timestamp: now() }] });

  return {
    id,
    log,
    title: 'gemini',
    settings: join(home, '.gemini/settings.json'),
    // A sub-agent's calls look like its parent's.
    payload: { session_id: parent?.id ?? id, transcript_path: parent?.log ?? log, cwd },
    speak: (payload) => ({
      ...payload,
      hook_event_name: EVENTS[payload.hook_event_name] ?? payload.hook_event_name,
      tool_use_id: undefined,
    }),
    hear,
    env: () => ({ GEMINI_CLI: '1', ...GIT_HOOKS_OFF }),
    tools: {
      sh: (command) => ['run_shell_command', { command }],
      read: (file_path) => ['read_file', { file_path }],
      write: (file_path, content) => ['write_file', { file_path, content }],
      edit: (file_path, old_string, new_string) => ['replace', { file_path, old_string, new_string }],
    },
    begin() {
      mkdirSync(project, { recursive: true });
      writeFileSync(join(project, '.project_root'), cwd);
      appendRows(log, { sessionId: id, startTime: now(), kind: parent ? 'subagent' : 'main' });
    },
    prompt: (text) => appendRows(log, messageOf('user', [{ text }])),
    call({ id, name, input: args }) {
      appendRows(log, (asking = messageOf('gemini', '')));
      update({ id, name, args, status: 'scheduled' });
    },
    result({ id, kind, name, input: args }, { status, told, refused, before, after }) {
      const isError = refused || (status !== 0 && kind !== 'sh');
      const output =
        kind === 'sh' ? `Output: ${told}${status ? `\nExit Code: ${status}` : ''}\nProcess Group PGID: 9` : told;
      const result = [{ functionResponse: { id, name, response: isError ? { error: told } : { output } } }];
      const resultDisplay = after && { originalContent: before ?? '', newContent: after, isNewFile: before === null };
      update({ id, name, args, status: isError ? 'error' : 'success', result, resultDisplay });
    },
    idle: (text) => appendRows(log, messageOf('gemini', text)),
  };
}
