// In code mode, where a call is JavaScript and what it did is logged only afterwards.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { structuredPatch } from 'diff';
import { appendRows, now, textBlocks, timedId } from './rows.js';

const marked = (mark, text) =>
  text
    .replace(/\n$/, '')
    .split('\n')
    .map((line) => mark + line)
    .join('\n');
const patch = (body) => ['apply_patch', { command: `*** Begin Patch\n${body}\n*** End Patch\n` }];

const unifiedDiff = (before, after) =>
  structuredPatch('', '', before, after, '', '', { context: 1 })
    .hunks.map(
      (hunk) =>
        `@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@\n${hunk.lines.join('\n')}\n`,
    )
    .join('');

export function codex({ home, cwd, parent }) {
  const id = timedId();
  const root = join(home, '.codex');
  const name = `rollout-${now().slice(0, 19).replaceAll(':', '-')}-${id}.jsonl`;
  const log = join(root, 'sessions', ...now().slice(0, 10).split('-'), name);
  const lock = join(root, 'thread-writer-locks', `${id}.lock`);
  let ordinal = 0;
  const row = (type, payload) => appendRows(log, { timestamp: now(), ordinal: ordinal++, type, payload });
  const item = (item) => row('event_msg', { type: 'item_completed', item, started_at_ms: Date.now() });

  function report({ id, kind, path, input }, { status, before, after }) {
    if (kind === 'sh' || kind === 'read') {
      const command = ['/bin/bash', '-lc', input.command];
      return item({ type: 'CommandExecution', id, command, cwd: pathToFileURL(cwd).href, exit_code: status });
    }
    if (status !== 0) return undefined;
    const change =
      kind === 'write' ? { type: 'add', content: after } : { type: 'update', unified_diff: unifiedDiff(before, after) };
    return item({ type: 'FileChange', id, changes: { [path]: change }, status: 'completed' });
  }

  return {
    id,
    log,
    lock,
    title: 'codex',
    settings: join(root, 'hooks.json'),
    payload: { session_id: parent?.id ?? id, transcript_path: log, cwd, agent_id: parent && id },
    env: () => ({ CODEX_THREAD_ID: id, CODEX_SESSION_ID: parent?.id ?? id, CODEX_CI: '1' }),
    tools: {
      sh: (command) => ['Bash', { command }],
      read: (path) => ['Bash', { command: `cat '${path.replaceAll("'", `'\\''`)}'` }],
      write: (path, content) => patch(`*** Add File: ${path}\n${marked('+', content)}`),
      edit: (path, old, text) => patch(`*** Update File: ${path}\n@@\n${marked('-', old)}\n${marked('+', text)}`),
    },
    begin(pid, title) {
      row('session_meta', { id, cwd, parent_thread_id: parent?.id });
      appendRows(join(root, 'session_index.jsonl'), { id, thread_name: title });
    },
    prompt(text) {
      row('event_msg', { type: 'task_started' });
      item({ type: 'UserMessage', content: textBlocks(text) });
    },
    call: ({ id }) =>
      row('response_item', { type: 'custom_tool_call', call_id: `script-${id}`, name: 'exec', input: 'await tools' }),
    result(call, result) {
      if (!result.refused) report(call, result);
      row('response_item', {
        type: 'custom_tool_call_output',
        call_id: `script-${call.id}`,
        output: 'Script completed\n',
      });
    },
    idle(text) {
      item({ type: 'AgentMessage', content: textBlocks(text) });
      row('event_msg', { type: 'task_complete' });
    },
    end: () => rmSync(lock, { force: true }),
  };
}
