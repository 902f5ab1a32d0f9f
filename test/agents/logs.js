// Writes one short log in an agent's format, and reads it back as the guard would.
import { load } from '../support/sessions-in-process.js';

const AT = '2026-01-01T10:00:00.000Z';
const text = (value) => [{ type: 'text', text: value }];

/** For each agent: where the log of session `s1` lies, its first rows, and the rows of one call with its result. */
const FORMATS = {
  'claude-code': (cwd) => ({
    path: '.claude/projects/p/s1.jsonl',
    header: [],
    call: (id, name, input, output, more) => [
      { type: 'assistant', cwd, timestamp: AT, message: { content: [{ type: 'tool_use', id, name, input }] } },
      {
        type: 'user',
        cwd,
        timestamp: AT,
        message: { content: [{ type: 'tool_result', tool_use_id: id, content: output }] },
        toolUseResult: more,
      },
    ],
  }),
  codex: (cwd) => {
    const row = (type, payload) => ({ timestamp: AT, type, payload });
    return {
      path: '.codex/sessions/2026/01/01/rollout-2026-01-01T10-00-00-s1.jsonl',
      header: [row('session_meta', { id: 's1', cwd })],
      call: (call_id, name, input, output, item) => [
        row('response_item', { type: 'function_call', call_id, name, arguments: JSON.stringify(input) }),
        ...(item
          ? [row('event_msg', { type: 'item_completed', item: { type: 'CommandExecution', id: 'e1', ...item } })]
          : []),
        row('response_item', { type: 'function_call_output', call_id, output: `Wall time: 1\nOutput:\n${output}` }),
      ],
    };
  },
  dsh: (cwd, header) => {
    const row = (type, data) => ({ type, time: Date.parse(AT), data });
    return {
      path: '.dsh/sessions/--p--/s1/session.v4.jsonl',
      header: [{ type: 'session', version: 4, id: 's1', cwd, ...header }],
      call: (callId, name, input, output, { meta, isError } = {}) => [
        row('tool/call', { callId, name, arguments: JSON.stringify(input) }),
        row('tool/result', { message: { source: { callId }, content: text(output), isError }, meta }),
      ],
    };
  },
  pi: (cwd, header) => {
    const row = (message) => ({ type: 'message', timestamp: AT, message });
    return {
      path: '.pi/agent/sessions/--p--/2026_s1.jsonl',
      header: [{ type: 'session', version: 3, timestamp: AT, cwd, ...header }],
      call: (id, name, input, output) => [
        row({ role: 'assistant', content: [{ type: 'toolCall', id, name, arguments: input }] }),
        row({ role: 'toolResult', toolCallId: id, content: text(output) }),
      ],
    };
  },
  gemini: (cwd) => ({
    path: '.gemini/tmp/p/chats/session-s1.jsonl',
    files: { '.gemini/tmp/p/.project_root': cwd },
    header: [{ sessionId: 's1', startTime: AT }],
    call(id, name, args, output, resultDisplay) {
      const result = [{ functionResponse: { response: { output } } }];
      return [
        {
          id,
          timestamp: AT,
          type: 'gemini',
          toolCalls: [{ id, name, args, status: 'success', result, resultDisplay }],
        },
      ];
    },
  }),
  copilot: (cwd, header) => {
    const row = (type, data) => ({ type, data, timestamp: AT });
    return {
      path: '.copilot/session-state/s1/events.jsonl',
      header: [row('session.start', { version: 1, context: { cwd }, ...header })],
      call: (toolCallId, toolName, input, content, more) => [
        row('tool.execution_start', { toolCallId, toolName, arguments: input }),
        row('tool.execution_complete', { toolCallId, success: true, result: { content }, ...more }),
      ],
    };
  },
  qwen: (cwd) => {
    const row = (type, part, more) => ({ type, cwd, timestamp: AT, message: { parts: [part] }, ...more });
    return {
      path: '.qwen/projects/p/chats/s1.jsonl',
      header: [],
      call: (id, name, args, output, resultDisplay) => [
        row('assistant', { functionCall: { id, name, args } }),
        row('tool_result', { functionResponse: { id, response: { output } } }, { toolCallResult: { resultDisplay } }),
      ],
    };
  },
};

/** A step is a call, `[tool, input, output, more]`, or a row to write as it is. Returns the log's path. */
export function writeLog(world, agent, steps, { cwd = world.root, header } = {}) {
  const format = FORMATS[agent](cwd, header);
  const rows = steps.flatMap((step, index) =>
    Array.isArray(step)
      ? format.call(`call${index}`, step[0], step[1], step[2] ?? '', step[3])
      : { timestamp: AT, ...step },
  );
  const content = [...format.header, ...rows].map((row) => `${JSON.stringify(row)}\n`).join('');
  for (const [path, text] of Object.entries({ ...format.files, [format.path]: content }))
    world.put(`../home/${path}`, text);
  return `${world.home}/${format.path}`;
}

export function activityIn(world, ...log) {
  writeLog(world, ...log);
  return load(world, { everything: true }).activity('s1');
}

/** What the session read, wrote and ran. */
export const touchesIn = (...log) => activityIn(...log).filter(({ call }) => call);
