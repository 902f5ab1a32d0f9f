import { join } from 'node:path';
import { beforeEach, vi } from 'vitest';
import { DEFAULTS } from '../../src/config/config.ts';
import { programOf } from '../../src/platform/command-line.ts';
import { isWithin, pathKey, realPath, shortPath } from '../../src/platform/paths.ts';
import { homeDir } from '../../src/platform/places.ts';
import { ancestors, isRunning, processInfo, startTimeOf } from '../../src/platform/processes.ts';
import { loadSessions } from '../../src/sessions/load.ts';
import { appendRows, now } from '../support/stand-ins/rows.js';
import { expect, test } from '../support/test.js';
import { pretendToBe } from './imitation.js';

const SHOP = 'C:\\Users\\a\\my shop';
const CART = 'C:/Users/a/my shop/src/cart.js';

beforeEach(() => pretendToBe('win32'));

/** A pi log as it is written on Windows, whose last call has no result yet. */
function piLog(home, id, cwd, ...calls) {
  const log = join(home, '.pi/agent/sessions/--C--Users-a-my shop--', `2026_${id}.jsonl`);
  const say = (message) => ({ type: 'message', timestamp: now(), message });
  const rows = calls.flatMap(([name, input], at) => [
    say({ role: 'assistant', content: [{ type: 'toolCall', id: `${at}`, name, arguments: input }] }),
    say({ role: 'toolResult', toolCallId: `${at}`, toolName: name, content: [] }),
  ]);
  appendRows(
    log,
    { type: 'session', id, timestamp: now(), cwd },
    say({ role: 'user', content: 'Work' }),
    ...rows.slice(0, -1),
  );
}

test.for([
  `${SHOP}\\src\\cart.js`,
  'c:/Users/a/my shop/src/cart.js',
  `\\\\?\\${SHOP}\\src\\cart.js`,
  '/c/Users/a/my shop/src/cart.js',
  '/mnt/c/Users/a/my shop/src/cart.js',
  '/cygdrive/c/Users/a/my shop/src/cart.js',
  'src\\cart.js',
  '..\\my shop/src/cart.js',
])('%s has the one spelling', (path) => {
  expect(realPath(SHOP, path)).toBe(CART);
});

test('case and separators make no difference to a comparison', () => {
  expect(pathKey('c:\\USERS\\a\\My Shop\\src\\cart.js')).toBe(pathKey(CART));
  expect([SHOP, 'c:\\', 'C:\\Users\\a\\my', 'D:\\'].map((folder) => isWithin(folder, CART))).toEqual([
    true,
    true,
    false,
    false,
  ]);
  expect(shortPath(SHOP.toLowerCase(), CART)).toBe('src/cart.js');
});

test('a climb ends at the root of a drive or a share', () => {
  expect(['C:\\', '\\\\?\\UNC\\server\\share\\a'].map((path) => realPath(path))).toEqual(['C:/', '//server/share/a']);
});

test('the home is USERPROFILE, whatever HOME says', () => {
  vi.stubEnv('USERPROFILE', 'C:\\Users\\a');

  expect(homeDir()).toBe('C:\\Users\\a');
});

test('logs with Windows paths are read, and without a process list their age tells who is live', ({ world }) => {
  vi.stubEnv('USERPROFILE', world.home);
  const write = (path) => ['write', { path, content: 'text\n' }];
  piLog(world.home, 'ann', SHOP, write('src\\cart.js'), ['powershell', { command: 'rm src\\tax.js' }]);
  piLog(world.home, 'bob', 'c:/users/a/my shop', write('/c/Users/A/My Shop/SRC/cart.js'));

  const sessions = loadSessions(DEFAULTS);
  expect(
    sessions
      .touches(CART, 0)
      .map(({ session }) => session)
      .sort(),
  ).toEqual(['ann', 'bob']);
  expect(sessions.get('ann')).toMatchObject({ cwd: 'C:/Users/a/my shop', status: 'busy' });
  expect(sessions.worksIn('bob', realPath(SHOP))).toBe(true);
  expect(sessions.commandsBetween(Date.now(), Date.now())).toMatchObject([
    { text: 'rm src\\tax.js', effects: { targets: [], couldWrite: true } },
  ]);
  expect(loadSessions({ ...DEFAULTS, idleMinutes: 0 }).all.map(({ status }) => status)).toEqual(['ended', 'ended']);
});

test("PowerShell's list gives programs and start times, and no parent that is younger than its child", ({ world }) => {
  const at = (seconds) => `13400000${seconds}0000000`;
  const rows = [
    { ProcessId: process.pid, ParentProcessId: 8, CommandLine: 'git.exe status', Start: at(200) },
    {
      ProcessId: 8,
      ParentProcessId: 4,
      CommandLine: '"C:\\Program Files\\node.exe" "C:\\my tools\\dsh.js" web',
      Start: at(100),
    },
    { ProcessId: 4, ParentProcessId: 0, CommandLine: null, Start: at(300) },
  ];
  world.put('../bin/powershell.exe', `#!/bin/sh\ncat <<'END'\n${JSON.stringify(rows)}\nEND\n`, 0o755);
  vi.stubEnv('PATH', `${world.path('../bin')}:${process.env.PATH}`);

  expect(ancestors().map(programOf)).toEqual(['C:/my tools/dsh.js']);
  expect(new Date(startTimeOf(processInfo(8))).toISOString()).toBe('2025-08-18T14:15:00.000Z');
  expect([200, 100].map((seconds) => isRunning({ pid: process.pid, start: at(seconds) }))).toEqual([true, false]);
});
