// A session has seen the lines that its agent showed it, and not the whole file that it named.
import { expect, test } from '../support/test.js';
import { touchesIn } from './logs.js';

const [file_path, path, command] = ['a.js', 'a.js', 'cat a.js'];
const lines = (from, to) => [{ from, to }];
const page = (startLine, numLines, totalLines) => ({ file: { startLine, numLines, totalLines } });
const GEMINI_CUT =
  '\nIMPORTANT: The file content has been truncated.\nStatus: Showing lines 1-2000 of 4000 total lines.';

test.for([
  ['claude-code', 'a whole file', ['Read', { file_path }, '', page(1, 20, 20)], undefined],
  ['claude-code', 'an offset and a limit', ['Read', { file_path, offset: 5, limit: '3' }], lines(5, 7)],
  ['claude-code', 'an offset alone', ['Read', { file_path, offset: 5 }], lines(5, -1)],
  ['claude-code', 'the first page of a long file', ['Read', { file_path }, '', page(1, 2000, 4000)], lines(1, 2000)],
  ['dsh', 'a limit', ['read', { file_path, limit: 3 }], lines(1, 3)],
  [
    'dsh',
    'a first page',
    ['read', { file_path }, '', { meta: { offset: 1, lines: [{}, {}], totalLines: 9 } }],
    lines(1, 2),
  ],
  ['dsh', 'a range to the end', ['str_replace_editor', { command: 'view', path, view_range: [4, -1] }], lines(4, -1)],
  ['dsh', 'a clipped view', ['str_replace_editor', { command: 'view', path }, 'a<response clipped><NOTE>To save'], []],
  ['pi', 'an offset and a limit', ['read', { path, offset: 2, limit: 2 }], lines(2, 3)],
  [
    'pi',
    'a first page',
    ['read', { path }, 'a\n\n[Showing lines 1-900 of 4000. Use offset=901 to continue.]'],
    lines(1, 900),
  ],
  ['pi', 'a file that quotes the notice', ['read', { path }, 'a\n\n[Showing lines 1-9 of 40.]\nb\n'], undefined],
  ['gemini', 'a range', ['read_file', { file_path, start_line: 3, end_line: 8 }], lines(3, 8)],
  ['gemini', 'a first page', ['read_file', { file_path }, GEMINI_CUT], lines(1, 2000)],
  ['copilot', 'a range', ['view', { path, view_range: [3, 5] }], lines(3, 5)],
  ['copilot', 'a file that is too large', ['view', { path }, 'File too large to read at once (65.3 KB).'], []],
  [
    'copilot',
    'a range that is too large',
    [
      'view',
      { path, view_range: [3, 3900] },
      'a\n\n[Output truncated. Use view_range=[1273, ...] to continue reading.]',
    ],
    lines(3, 1272),
  ],
  ['qwen', 'an offset counted from 0', ['read_file', { file_path, offset: 2, limit: 2 }], lines(3, 4)],
  [
    'qwen',
    'a first page',
    ['read_file', { file_path }, 'Showing lines 1-999 of 4000 total lines.\n\n---'],
    lines(1, 999),
  ],
])('%s reads %s', ([agent, , call, shown], { world }) => {
  const [read] = touchesIn(world, agent, [call]);

  expect([read.path, read.shown]).toEqual([world.path(path), shown]);
});

const item = { command: ['/bin/bash', '-lc', command], exit_code: 0 };

test.for([
  ['claude-code', 'Bash', { command }, '<persisted-output>\nOutput too large (65KB).'],
  ['claude-code', 'Bash', { command }, 'a\n\n... [90 lines truncated] ...'],
  ['codex', 'exec_command', { cmd: command }, 'a…900 tokens truncated…z'],
  ['codex', 'exec', {}, 'a…900 tokens truncated…z', item],
  ['dsh', 'bash', { command }, 'a\n[output truncated; full output: /tmp/x]'],
  ['pi', 'bash', { command }, 'z\n\n[Showing lines 2001-4000 of 4000. Full output: /tmp/x]'],
  ['gemini', 'run_shell_command', { command }, 'Output too large. Showing first 8,000 and last 32,000 characters.'],
  ['copilot', 'bash', { command }, 'Output too large to read at once (65.3 KB). Saved to: /tmp/x'],
  ['qwen', 'run_shell_command', { command }, 'Tool output was too large and has been truncated.'],
])("%s says when it has cut a command's output short (%s)", ([agent, tool, input, cut, more], { world }) => {
  const isCutShort = (output) => touchesIn(world, agent, [[tool, input, output, more]]).map((one) => one.isCutShort);

  expect(isCutShort(cut)).toEqual([true]);
  expect(isCutShort('all of it')).toEqual([undefined]);
});
