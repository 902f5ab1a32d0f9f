import { existsSync } from 'node:fs';
import { expect, test } from '../support/test.js';
import { expectGuarded, filesIn, recording } from './checks.js';

const SETTINGS = '../home/.claude/settings.json';

test('every file is put back, byte for byte', async ({ world }) => {
  world.put(SETTINGS, '{\n\t"model": "opus"\n}\n');
  world.put('../home/.codex/config.toml', '# mine\nmodel = "x"\n');
  world.put('.git/hooks/pre-commit', recording(world, 'own'), 0o755);
  await world.must('mkdir -p ~/.pi/agent');
  const before = filesIn(world.dir);

  await world.must('elbowroom init --mcp && elbowroom uninstall');

  expect(filesIn(world.dir)).toEqual(before);
  expect(existsSync(world.path('.git/elbowroom'))).toBe(false);
  expect(await world.must('elbowroom uninstall')).toContain('nothing to change');
});

test('a git configuration in another encoding and without a last newline is put back too', async ({ world }) => {
  await world.must(`git config core.hooksPath own && printf '[user]\\n\\tname = Andr\\351' >> .git/config`);
  const before = filesIn(world.path('.git')).config;

  await world.guard();
  await world.must('elbowroom doctor && elbowroom uninstall');

  // Git ends the last line before it adds a section.
  expect(filesIn(world.path('.git')).config).toBe(`${before}\n`);
});

test('settings that the user added since are kept', async ({ world }) => {
  await world.must('git config core.hooksPath own');
  await world.guard();

  await world.must('git config --add include.path mine && git config alias.st status && elbowroom uninstall');

  expect(await world.must('git config --get-all include.path; git config alias.st')).toBe('mine\nstatus\n');
});

test("the agents' hooks go with the last repository, and a deleted one does not count", async ({ world }) => {
  world.put(SETTINGS, '{}\n');
  await world.guard('hooks');
  for (const name of ['second', 'deleted'])
    await world.must(`git init -q ../${name} && cd ../${name} && elbowroom init --no-watch`);
  await world.must('rm -rf ../deleted');

  expect(await world.must('elbowroom uninstall')).toContain(`${world.dir}/second/.git`);
  expect(world.text(SETTINGS)).toContain('elbowroom');
  await world.must('elbowroom uninstall', { cwd: '../second' });
  expect(world.text(SETTINGS)).not.toContain('elbowroom');
  expect(existsSync(`${world.home}/.local/share/elbowroom`)).toBe(false);
});

test('snapshots can still be restored, until --purge', async ({ world, session }) => {
  await world.guard('shim');
  const alice = await session('claude-code');
  await alice.touch('cart', 3, 'ALICE');
  await world.must('git reset -q --hard && elbowroom uninstall');

  await world.must('elbowroom restore src/cart.js');
  expect(world.text('src/cart.js')).toContain('ALICE');

  await world.must('elbowroom uninstall --purge');
  expect(existsSync(world.path('.git/elbowroom'))).toBe(false);
});

test('an agent cannot uninstall the guard', async ({ world, session }) => {
  await world.guard();

  expect((await (await session('claude-code')).sh('elbowroom uninstall')).status).toBe(1);
  await expectGuarded(world, session);
});
