// An older git on PATH, and one of 2.54 or later in the folder that ELBOWROOM_TEST_NEWER_GIT names, as in .ci/run.
import { existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '../support/test.js';
import { EMPTY_COMMIT, expectGuarded, hasConfigHooks, headline, ranDuring, recording } from './checks.js';

const NEWER = process.env.ELBOWROOM_TEST_NEWER_GIT;

/** PATHs on which git is the older one, the newer one with the older behind it, and the newer one alone. */
function pathsFor(world) {
  const [first, rest] = [world.path('../newer'), world.path('../rest')];
  for (const folder of [first, rest]) mkdirSync(folder);
  symlinkSync(join(NEWER, 'git'), join(first, 'git'));
  const older = world.env.PATH;
  const hasGit = (folder) => existsSync(join(folder, 'git'));
  const programs = older
    .split(':')
    .filter(hasGit)
    .flatMap((folder) => readdirSync(folder).map((name) => [name, folder]));
  for (const [name, folder] of new Map(programs.reverse()))
    if (name !== 'git') symlinkSync(join(folder, name), join(rest, name));
  const others = older.split(':').filter((folder) => !hasGit(folder));
  return { older, both: `${first}:${older}`, newer: [first, ...others, rest].join(':') };
}

describe.skipIf(!NEWER || hasConfigHooks)('an older and a newer git', () => {
  test('both are guarded, whichever runs init', async ({ world, session }) => {
    const { older, both } = pathsFor(world);
    world.env.PATH = both;
    await world.guard();

    for (world.env.PATH of [both, older]) {
      expect(await headline(world)).toMatch(/^Guarded/);
      await expectGuarded(world, session);
    }
  });

  test('a newer git alone needs no hook file and no hooks path, and stops a forced push', async ({
    world,
    session,
  }) => {
    world.env.PATH = pathsFor(world).newer;
    world.put('own/pre-commit', recording(world, 'own'), 0o755);
    await world.guard();
    await world.must('git config core.hooksPath own && elbowroom doctor');

    expect(await world.must('git config core.hooksPath; ls .git/hooks | grep -vc sample || true')).toBe('own\n0\n');
    expect(await ranDuring(world, EMPTY_COMMIT)).toEqual(['own']);
    await expectGuarded(world, session);
    const [ann, bob] = [await session('pi'), await session('claude-code')];
    await ann.touch('tax', 3, 'ANNS');
    await ann.sh('git commit -qam Tax && git init -q --bare ../origin && git push -q ../origin main');
    expect((await bob.sh('git push ../origin +HEAD~1:main')).told).toContain('blocked [rewrite]');
  });

  test('an older git that comes later is not called guarded, until init has served both', async ({
    world,
    session,
  }) => {
    const { older, newer } = pathsFor(world);
    await world.must('elbowroom init --no-agents --no-watch', { env: { PATH: newer } });

    expect(await headline(world)).toMatch(/^Not guarded by git's hooks/);
    expect((await world.sh('elbowroom doctor')).stdout).toContain('installed for git 2.54 and later');

    await world.guard();
    expect(await world.must('elbowroom init --no-agents --no-watch', { env: { PATH: newer } })).toContain(
      'nothing to change',
    );
    for (world.env.PATH of [older, newer]) await expectGuarded(world, session);
  });
});
