import { existsSync } from 'node:fs';
import { beforeEach, vi } from 'vitest';
import { mentions, programOf } from '../../src/platform/command-line.ts';
import { isSamePath, isWithin, realEntry, realPath, shortPath } from '../../src/platform/paths.ts';
import { environmentOf, isRunning, processInfo, processRef, startTimeOf } from '../../src/platform/processes.ts';
import { withCachedLookups } from '../../src/platform/scope.ts';
import { findCaller } from '../../src/sessions/caller/caller.ts';
import { MAC_PROGRAMS } from '../support/mac/imitate.js';
import { load } from '../support/sessions-in-process.js';
import { startProcess } from '../support/stand-ins/process.js';
import { expect, test } from '../support/test.js';
import { pretendToBe } from './imitation.js';

beforeEach(() => {
  pretendToBe('darwin');
  // A real Mac has no /proc, and has the real programs.
  if (existsSync('/proc/self')) vi.stubEnv('PATH', `${MAC_PROGRAMS}:${process.env.PATH}`);
});

function forbidPs(world) {
  world.put('../forbidden/ps', '#!/bin/sh\necho "ps: Operation not permitted" >&2\nexit 1\n', 0o755);
  vi.stubEnv('PATH', `${world.path('../forbidden')}:${process.env.PATH}`);
}

const statusesOf = (world, ...sessions) => {
  const loaded = load(world);
  return sessions.map(({ id }) => loaded.get(id)?.status);
};

test('a start time is the same in every time zone, and tells a process from a later one with its pid', () => {
  vi.stubEnv('TZ', 'Asia/Tokyo');
  const ref = processRef(process.pid);
  vi.stubEnv('TZ', 'America/Los_Angeles');

  expect(Math.abs(startTimeOf(ref) - performance.timeOrigin)).toBeLessThan(10_000);
  expect([isRunning(ref), isRunning({ ...ref, start: 'Wed Oct  8 01:33:15 2025' })]).toEqual([true, false]);
});

test('arguments stay joined, and a program with a space in its path is found on the disk', async ({ world }) => {
  world.put('../my tools/git', '');
  const title = `${world.path('../my tools/git')} -C user guide commit -m café\nA=b`;
  const { pid } = await startProcess(world, { title, cwd: world.root, env: { ...world.env, NOTE: 'two words' } });

  const info = processInfo(pid);
  expect(info).toMatchObject({ argv: [world.path('../my tools/git')], commandLine: title });
  expect(['commit', 'comm'].map((word) => mentions(info, word))).toEqual([true, false]);
  expect([environmentOf(pid).NOTE, environmentOf(pid).A]).toEqual(['two words', undefined]);
});

test("a runtime's program is its script, and not a later argument", ({ world }) => {
  world.put('../my tools/dsh', '');
  const script = world.path('../my tools/dsh');
  const runs = (commandLine) => programOf({ argv: ['node'], commandLine });

  expect([runs(`node --no-warnings ${script} web`), runs('node build.js ./pi')]).toEqual([script, 'build.js']);
});

test.for(['claude-code', 'codex', 'pi'])(
  'a crashed %s has ended, though another runs elsewhere',
  async (agent, { world, session }) => {
    const [elsewhere, ann] = [await session(agent, { cwd: 'src' }), await session(agent)];
    expect(statusesOf(world, elsewhere, ann)).toEqual(['busy', 'busy']);
    await ann.crash();

    expect(statusesOf(world, elsewhere, ann)).toEqual(['busy', 'ended']);
  },
);

test('where ps cannot run, only a process that is surely gone ends its session', async ({ world, session }) => {
  const live = [await session('claude-code'), await session('codex'), await session('pi')];
  const crashed = await session('claude-code');
  await crashed.crash();
  forbidPs(world);

  expect(isRunning({ pid: process.pid })).toBeUndefined();
  expect(statusesOf(world, ...live, crashed)).toEqual(['busy', 'busy', 'busy', 'ended']);
});

test.runIf(existsSync('/proc/self'))('one ps serves a decision', async ({ world, session }) => {
  for (const agent of ['claude-code', 'codex', 'pi', 'pi']) await session(agent);
  load(world);
  world.put('../home/.process-queries', '');

  withCachedLookups(() => findCaller(load(world)));

  expect(world.text('../home/.process-queries').match(/^\w+/gm).sort()).toEqual(['lsof', 'lsof', 'ps']);
});

test('paths are equal across case, Unicode form and the links into /private', async ({ world }) => {
  const [composed, decomposed] = ['NFC', 'NFD'].map((form) => '/Café/Menu.txt'.normalize(form));
  await world.must('mkdir -p private/tmp && ln -s private/tmp tmp');

  expect([isSamePath(decomposed, '/café/menu.TXT'), isSamePath(composed, '/Cafe/Menu.txt')]).toEqual([true, false]);
  expect([isWithin('/CAFÉ', decomposed), isWithin('/Caf', composed)]).toEqual([true, false]);
  expect([realPath(decomposed), shortPath('/café', decomposed)]).toEqual([composed, 'Menu.txt']);
  expect([realPath(world.root, 'tmp/gone'), realEntry(world.root, 'tmp')]).toEqual([
    world.path('private/tmp/gone'),
    world.path('tmp'),
  ]);
});

test('a removal in another case is found under the name that git prints', async ({ world, session }) => {
  const ann = await session('pi');
  await ann.sh('rm -f SRC/Gone.js');

  expect(load(world).touches(world.path('src/gone.js'), 0)).toMatchObject([{ session: ann.id }]);
});
