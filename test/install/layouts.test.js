import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '../support/test.js';
import { EMPTY_COMMIT, expectGuarded, ranDuring, recording } from './checks.js';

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

test('spaces, quotes and glob characters in the paths stay text', async ({ world, session }) => {
  move(world, `it's a "shop" [1] $(exit) #;\\`);
  world.env.XDG_DATA_HOME = join(world.dir, `it's "data" $HOME #;`);
  world.put('.git/hooks/pre-commit', recording(world, 'own'), 0o755);
  await world.guard();

  expect(await ranDuring(world, EMPTY_COMMIT)).toEqual(['own']);
  await expectGuarded(world, session);
  await world.must('elbowroom doctor');
});

test('a moved repository keeps its own hooks, and doctor says how to mend it', async ({ world, session }) => {
  world.put('.git/hooks/pre-commit', recording(world, 'own'), 0o755);
  await world.guard();
  move(world, 'moved');

  expect(await ranDuring(world, EMPTY_COMMIT)).toEqual(['own']);
  const { status, stdout } = await world.sh('elbowroom doctor');
  expect(status).toBe(1);
  expect(stdout).toContain(`moved or copied from ${world.dir}/shop/.git`);

  await world.must(`${stdout.match(/To mend: (.+)/)[1]} && elbowroom doctor`);
  await expectGuarded(world, session);
});
