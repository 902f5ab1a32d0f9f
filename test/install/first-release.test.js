// The fixture is what `init` of the first release wrote with git 2.39, with blanks for the paths.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { annAndBob } from '../support/collision.js';
import { expect, test } from '../support/test.js';
import { EMPTY_COMMIT, expectGuarded, headline, ranDuring, recording } from './checks.js';

const FIXTURE = 'test/fixtures/release-1/install';

async function installFirstRelease(world) {
  const blanks = { WORLD: world.dir, PACKAGE: world.packageDir, NODE: (await world.must('command -v node')).trim() };
  const read = (name) =>
    readFileSync(join(FIXTURE, name), 'utf8').replace(/@(WORLD|PACKAGE|NODE)@/g, (_, key) => blanks[key]);
  for (const [from, to] of Object.entries({ data: '../home/.local/share/elbowroom', state: '.git/elbowroom' })) {
    for (const name of readdirSync(join(FIXTURE, from), { recursive: true })) {
      if (statSync(join(FIXTURE, from, name)).isFile()) world.put(join(to, name), read(join(from, name)), 0o755);
    }
  }
  for (const hook of read('hook-names').trim().split('\n'))
    world.put(`.git/elbowroom/hooks/${hook}`, read('dispatcher'), 0o755);
  await world.must('git config include.path elbowroom/gitconfig');
}

test('its hooks go on guarding, and doctor asks for the init that mends them', async ({ world, session }) => {
  world.put('.git/hooks/pre-commit', recording(world, 'own'), 0o755);
  await installFirstRelease(world);

  await expectGuarded(world, session);
  expect(await headline(world)).toMatch(/^Guarded/);
  expect(JSON.parse((await world.sh('elbowroom doctor --json')).stdout)).toContainEqual({
    ok: false,
    part: 'git hooks',
    what: "they are an earlier release's, which get in the way of Git LFS, pre-commit and `claude --worktree`",
    mend: 'elbowroom init --no-agents --no-watch',
  });

  await world.must('elbowroom init --no-agents --no-watch && elbowroom doctor');
  expect(await world.must('git config --list')).not.toMatch(/includeif|hookspath/i);
  expect(await ranDuring(world, EMPTY_COMMIT)).toEqual(['own']);
  await expectGuarded(world, session);
});

test('they also work with the scripts that an init elsewhere has renewed', async ({ world, session }) => {
  await installFirstRelease(world);
  const elsewhere = {
    ...world,
    guard: () => world.must('git init -q ../blog && cd ../blog && elbowroom init --no-agents --no-watch'),
  };
  const { bob } = await annAndBob({ world: elsewhere, session });

  expect((await bob.sh('git commit -am All')).told).toContain('blocked [sweep]');
  expect((await bob.sh('git switch release')).told).toContain('warning [branch-switch]');
});

test.for(['init --no-agents --no-watch', 'uninstall'])(
  '%s keeps a hook that a tool put among them',
  async (command, { world }) => {
    await installFirstRelease(world);
    world.put('.git/elbowroom/hooks/commit-msg', recording(world, 'tool'));

    expect(await ranDuring(world, `elbowroom ${command} && ${EMPTY_COMMIT}`)).toEqual(['tool']);
    expect((await world.sh('git config core.hooksPath')).stdout).toBe('');
  },
);

test('init keeps a hooks path working, and frees the names of Git LFS', async ({ world, session }) => {
  world.put('own/pre-commit', recording(world, 'own'), 0o755);
  await world.must('git config core.hooksPath own');
  await installFirstRelease(world);

  await world.must('elbowroom init --no-agents --no-watch && elbowroom doctor');

  expect(await world.must('git config --list; ls .git/elbowroom/hooks')).not.toMatch(
    /includeif|pre-push|post-(checkout|commit|merge)/i,
  );
  expect(await ranDuring(world, EMPTY_COMMIT)).toEqual(['own']);
  await expectGuarded(world, session);
});
