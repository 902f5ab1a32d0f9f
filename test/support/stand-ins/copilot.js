import { rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { appendRows, now } from './rows.js';

const HOOK_NAMES = { bash: 'Bash', view: 'Read', create: 'Write', edit: 'Edit' };

/** A failing hook denies the call. Only before a call is the answer in Claude Code's form. */
function hear({ status, stdout }, { hook_event_name: event }) {
  const answer = JSON.parse(stdout || '{}');
  if (event !== 'PreToolUse') return { refused: false, texts: [answer.additionalContext] };
  const { permissionDecision, permissionDecisionReason, additionalContext } = answer.hookSpecificOutput ?? {};
  return {
    refused: status !== 0 || permissionDecision === 'deny',
    texts: [permissionDecisionReason, additionalContext],
  };
}

export function copilot({ home, cwd, parent }) {
  const id = crypto.randomUUID();
  const log = parent?.log ?? join(home, '.copilot/session-state', id, 'events.jsonl');
  const say = (type, data) => appendRows(log, { type, data, agentId: parent && id, timestamp: now() });
  let lock;

  return {
    id,
    log,
    title: 'copilot',
    settings: join(home, '.copilot/hooks/elbowroom.json'),
    payload: { session_id: id, cwd, agent_id: parent && id, parent_agent_id: parent?.id },
    speak: (payload) => ({ ...payload, tool_name: HOOK_NAMES[payload.tool_name], tool_use_id: undefined }),
    hear,
    // A sub-agent's commands get an id that is neither its own nor its session's.
    env: () => ({ COPILOT_CLI: '1', COPILOT_AGENT_SESSION_ID: parent ? crypto.randomUUID() : id }),
    tools: {
      sh: (command) => ['bash', { command }],
      read: (path) => ['view', { path }],
      write: (path, file_text) => ['create', { path, file_text }],
      edit: (path, old_str, new_str) => ['edit', { path, old_str, new_str }],
    },
    begin(pid, title) {
      if (parent) return say('subagent.started', { agentDescription: title });
      say('session.start', { sessionId: id, version: 1, context: { cwd } });
      writeFileSync((lock = join(dirname(log), `inuse.${pid}.lock`)), `${pid}\n`);
    },
    prompt: (content) => say('user.message', { content, source: parent && `agent-${parent.id}` }),
    call({ id: toolCallId, name: toolName, input }) {
      say('assistant.message', { content: '', toolRequests: [{ toolCallId }] });
      say('tool.execution_start', { toolCallId, toolName, arguments: input });
    },
    result({ id: toolCallId, kind }, { status, told, refused }) {
      const hasRun = kind === 'sh' && !refused;
      const shellExecution = hasRun ? { exitCode: status } : undefined;
      say('tool.execution_complete', {
        toolCallId,
        success: hasRun || status === 0,
        shellExecution,
        result: { content: told },
      });
    },
    idle: (content) => say('assistant.message', { content, toolRequests: [] }),
    end() {
      say(parent ? 'subagent.completed' : 'session.shutdown', {});
      if (lock) rmSync(lock);
    },
  };
}
