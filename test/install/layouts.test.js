import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '../support/test.js';
import { EMPTY_COMMIT, expectGuarded, hasConfigHooks, headline, ranDuring, recording } from './checks.js';

function move(world, name) {
  const root = join(world.dir, name);
  renameSync(world.root, root);
  world.root = root;
}

test('a bare repository is guarded in worktrees made before and after', async ({ world, session }) => {
  await world.must('git clone -q --bare . ../bare.git && git -C ../bare.git worktree add -q ../before main');
  await world.must('elbowroom init --no-agents --no-watch && git worktree add -q ../after release', {
    cwd: '../bare.git',
  });

  await expectGuarded(world, session, '../before');
  await expectGuarded(world, session, '../after');
  await world.must('elbowroom doctor', { cwd: '../bare.git' });
});

test('init in a linked worktree guards the main one too', async ({ world, session }) => {
  await world.must('git worktree add -q ../linked release && cd ../linked && elbowroom init --no-agents --no-watch');

  await expectGuarded(world, session, '.', '--no-verify');
});

test.for(['.git/hooks', 'own'])(
  'spaces, quotes and globs stay text, with hooks in %s',
  async (own, { world, session }) => {
    if (own === 'own') await world.must('git config core.hooksPath own');
    move(world, `it's a "shop" [1] $(exit) #;\\`);
    world.env.XDG_DATA_HOME = join(world.dir, `it's "data" $HOME #;`);
    world.put(`${own}/pre-commit`, recording(world, 'own'), 0o755);
    await world.guard();

    expect(await ranDuring(world, EMPTY_COMMIT)).toEqual(['own']);
    await expectGuarded(world, session);
    await world.must('elbowroom doctor');
  },
);

test('a moved repository keeps its own hooks, and doctor says how to mend it', async ({ world, session }) => {
  world.put('.git/hooks/pre-commit', recording(world, 'own'), 0o755);
  await world.guard();
  move(world, 'moved');

  expect(await ranDuring(world, EMPTY_COMMIT)).toEqual(['own']);
  await expectGuarded(world, session);
  const { status, stdout } = await world.sh('elbowroom doctor');
  expect(status).toBe(1);
  expect(stdout).toContain(`moved or copied from ${world.dir}/shop/.git`);

  await world.must(`${stdout.match(/To mend: (.+)/)[1]} && elbowroom doctor`);
  await expectGuarded(world, session);
});

test.skipIf(hasConfigHooks)(
  'one with a hooks path keeps its hooks too, and says that it is not guarded',
  async ({ world, session }) => {
    world.put('own/pre-commit', recording(world, 'own'), 0o755);
    await world.must('git config core.hooksPath own');
    await world.guard();
    move(world, 'moved');

    expect(await ranDuring(world, EMPTY_COMMIT)).toEqual(['own']);
    expect(await headline(world)).toMatch(/^Not guarded by git's hooks/);

    await world.guard();
    expect(await ranDuring(world, EMPTY_COMMIT)).toEqual(['own']);
    await expectGuarded(world, session);
  },
);

test('a separate git folder', async ({ world, session }) => {
  await world.must('git init -q --separate-git-dir ../shop.git');
  await world.guard();

  await expectGuarded(world, session);
  expect((await world.json('status')).worktrees.map(({ root }) => root)).toEqual([world.root]);
  expect(await world.must('elbowroom doctor')).toContain(`fire in ${world.root}`);
});

test('a hooks folder that is a link to a tracked one gets no file of ours', async ({ world, session }) => {
  world.put('githooks/pre-commit', recording(world, 'own'), 0o755);
  await world.must('git add githooks && git commit -qm Hooks && rm -rf .git/hooks && ln -s ../githooks .git/hooks');
  await world.guard();

  expect(await world.must('git status --porcelain')).toBe('');
  expect(await ranDuring(world, EMPTY_COMMIT)).toEqual(['own']);
  await expectGuarded(world, session);
});
