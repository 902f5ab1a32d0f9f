// As `qwen -p` runs: with no entry in the registry.
import { join } from 'node:path';
import { appendRows, now } from './rows.js';

/** Advice before a call is dropped. */
function hear({ stdout }, { hook_event_name: event }) {
  const output = JSON.parse(stdout || '{}').hookSpecificOutput ?? {};
  const advice = event === 'PreToolUse' ? undefined : output.additionalContext;
  return { refused: output.permissionDecision === 'deny', texts: [output.permissionDecisionReason, advice] };
}

export function qwen({ home, cwd, parent }) {
  const id = parent ? `general-purpose-call_${crypto.randomUUID().slice(0, 8)}` : crypto.randomUUID();
  const [sessionId, agentId] = [parent?.id ?? id, parent && id];
  const project = join(home, '.qwen/projects', cwd.replace(/[^a-zA-Z0-9]/g, '-'));
  const log = join(project, parent ? `subagents/${sessionId}/agent-${id}.jsonl` : `chats/${id}.jsonl`);
  const say = (type, part, more) =>
    appendRows(log, {
      sessionId,
      timestamp: now(),
      type,
      cwd,
      agentId,
      isSidechain: parent && true,
      message: { parts: [part] },
      ...more,
    });

  return {
    id,
    log,
    title: 'qwen',
    settings: join(home, '.qwen/settings.json'),
    payload: { session_id: sessionId, transcript_path: parent?.log ?? log, cwd, agent_id: agentId },
    speak: (payload) => ({ ...payload, tool_use_id: `toolu_${Date.now()}`, tool_call_id: payload.tool_use_id }),
    hear,
    failureEvent: 'PostToolUseFailure',
    env: () => ({ QWEN_CODE: '1', QWEN_CODE_SESSION_ID: sessionId, QWEN_CODE_AGENT_ID: agentId ?? '' }),
    tools: {
      sh: (command) => ['run_shell_command', { command }],
      read: (file_path) => ['read_file', { file_path }],
      write: (file_path, content) => ['write_file', { file_path, content }],
      edit: (file_path, old_string, new_string) => ['edit', { file_path, old_string, new_string }],
    },
    begin() {},
    prompt: (text) => say('user', { text }, parent ? {} : { provenance: 'real_user' }),
    call: ({ id, name, input: args }) => say('assistant', { functionCall: { id, name, args } }),
    result({ id, kind, name }, { status, told, refused }) {
      const text = kind === 'sh' && !refused ? `Output: ${told}\nExit Code: ${status}` : told;
      say('tool_result', { functionResponse: { id, name, response: status ? { error: text } : { output: text } } });
    },
    idle: (text) => say('assistant', { text }),
  };
}
