// What the logs of Gemini CLI, Copilot CLI and Qwen Code say beyond the recordings.
import { load } from '../support/sessions-in-process.js';
import { expect, test } from '../support/test.js';
import { touchesIn, writeLog } from './logs.js';

const edit = { file_path: 'a.js', old_string: 'two', new_string: '2' };
const write = { file_path: 'a.js', content: 'new\n' };

test.for([
  [
    'gemini',
    'where an edit was made',
    ['replace', edit, '', { originalContent: 'one\ntwo\n' }],
    { replacements: [{ line: 2 }] },
  ],
  [
    'gemini',
    'what an inexact edit really replaced',
    ['replace', edit, '', { originalContent: 'TWO\n', fileDiff: '--- a\n+++ a\n@@ -1,1 +1,1 @@\n-TWO\n+2\n' }],
    { replacements: [{ before: 'TWO\n', after: '2\n' }] },
  ],
  ['gemini', 'what a write replaced', ['write_file', write, '', { originalContent: 'old\n' }], { before: 'old\n' }],
  [
    'qwen',
    'that a file is new',
    ['write_file', write, 'Successfully created', { originalContent: '' }],
    { before: null },
  ],
  [
    'copilot',
    'that a file is new',
    ['create', { path: 'a.js', file_text: '' }, '', { fileEdits: [{ kind: 'create' }] }],
    { before: null },
  ],
  [
    'copilot',
    'what a patch did',
    ['apply_patch', '*** Begin Patch\n*** Delete File: a.js\n*** End Patch'],
    { kind: 'delete' },
  ],
])('%s tells %s', ([agent, , call, change], { world }) => {
  expect(touchesIn(world, agent, [call])).toMatchObject([{ path: world.path('a.js'), change }]);
});

test('an old text that Qwen has cut is not taken for the whole', ({ world }) => {
  const [{ change }] = touchesIn(world, 'qwen', [
    ['write_file', write, '', { originalContent: 'ol', truncatedForSession: true }],
  ]);

  expect(change).toEqual({ kind: 'write', content: 'new\n' });
});

test.for([
  ['gemini', 'run_shell_command', 'Output: no\nExit Code: 1\nProcess Group PGID: 9', undefined, true],
  [
    'gemini',
    'run_shell_command',
    'Output: its log says\nExit Code: 1\nand ends\nProcess Group PGID: 9',
    undefined,
    false,
  ],
  ['copilot', 'bash', '', { shellExecution: { exitCode: 1 } }, true],
])('%s calls any command that ran a success: %s %j', ([agent, tool, output, more, failed], { world }) => {
  expect(touchesIn(world, agent, [[tool, { command: 'make' }, output, more]])).toMatchObject([{ failed }]);
});

test('a message that Gemini writes again adds no call twice', ({ world }) => {
  const call = (id, status) => ({ id, name: 'run_shell_command', args: { command: id }, status });
  const message = (second, ...toolCalls) => ({
    id: second,
    timestamp: `2026-01-01T10:00:0${second}Z`,
    type: 'gemini',
    toolCalls,
  });
  const finished = message('1', call('a', 'success'), call('b', 'success'));
  const rows = [
    message('1', call('a', 'success'), call('b', 'scheduled')),
    finished,
    message('2', call('c', 'error')),
    finished,
  ];

  expect(touchesIn(world, 'gemini', rows).map(({ text }) => text)).toEqual(['a', 'b']);
});

test("the rows that Qwen copies into a branch are not the branch's work", ({ world }) => {
  const message = { parts: [{ functionCall: { id: 'c', name: 'write_file', args: write } }] };

  expect(
    touchesIn(world, 'qwen', [{ type: 'assistant', cwd: world.root, message, forkedFrom: { sessionId: 's0' } }]),
  ).toEqual([]);
});

test("an agent of Claude Code's Workflow tool is a sub-agent", ({ world }) => {
  const log = writeLog(world, 'claude-code', [['Workflow', { script: '' }]]);
  const message = { content: [{ type: 'tool_use', id: 'c', name: 'Write', input: write }] };
  const row = {
    type: 'assistant',
    cwd: world.root,
    timestamp: new Date(),
    sessionId: 's1',
    agentId: 'a1',
    isSidechain: true,
    message,
  };
  world.put(log.replace('.jsonl', '/subagents/workflows/wf_1/agent-a1.jsonl'), `${JSON.stringify(row)}\n`);

  const sessions = load(world, { everything: true });

  expect(sessions.get('a1').parent).toBe('s1');
  expect(sessions.activity('a1')).toMatchObject([{ kind: 'edit', path: world.path('a.js') }]);
});
