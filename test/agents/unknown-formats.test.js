import { vi } from 'vitest';
import { DEFAULTS } from '../../src/config/config.ts';
import { logProblems } from '../../src/sessions/log-problems.ts';
import { expect, test } from '../support/test.js';
import { activityIn, writeLog } from './logs.js';

function problemsOf(world) {
  vi.stubEnv('HOME', world.home);
  return logProblems(DEFAULTS);
}

test.for(['claude-code', 'codex', 'dsh', 'pi', 'gemini', 'copilot', 'qwen'])(
  'a log of %s is named only if none of its rows is understood',
  (agent, { world }) => {
    const path = writeLog(world, agent, [['some_tool', {}], { type: 'a new kind of row' }]);
    expect(problemsOf(world)).toEqual([]);

    world.put(path, '{"op":"begin","t":1}\n<xml/>\n');
    expect(problemsOf(world)).toMatchObject([{ path, problem: 'unknown-format' }]);
  },
);

test.for(['dsh', 'pi', 'copilot'])('a log in a later version of %s is skipped, and named', (agent, { world }) => {
  const log = [agent, [['bash', { command: 'make' }]], { header: { version: 99 } }];

  expect(activityIn(world, ...log)).toEqual([]);
  expect(problemsOf(world)).toEqual([{ agent, path: writeLog(world, ...log), problem: 'unknown-format' }]);
});

test("Gemini's older single document is named", ({ world }) => {
  const path = `${world.home}/.gemini/tmp/p/chats/session-1.json`;
  world.put(path, JSON.stringify({ sessionId: 's1', messages: [] }, null, 2));

  expect(problemsOf(world)).toMatchObject([{ path, problem: 'unknown-format' }]);
});

test('an empty log, and one that holds only bookkeeping, are no problems', ({ world }) => {
  world.put('../home/.claude/projects/p/s1.jsonl', '');
  world.put('../home/.claude/projects/p/s2.jsonl', '{"type":"summary","summary":"Tax","leafUuid":"x"}\n');
  world.put('../home/.claude/projects/.DS_Store', 'x');

  expect(problemsOf(world)).toEqual([]);
});

test.for([
  ['opencode', '.local/share/opencode/opencode.db', /not a database/],
  ['codex', '.codex/sessions', /ENOTDIR/],
])('a store of %s that cannot be read is named with the cause', ([agent, path, cause], { world }) => {
  world.put(`../home/${path}`, 'Something else lies here.\n'.repeat(100));

  expect(problemsOf(world)).toEqual([
    { agent, path: `${world.home}/${path}`, problem: 'unreadable', cause: expect.stringMatching(cause) },
  ]);
});
