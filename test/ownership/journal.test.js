// The journal stays small, and is written only where it is needed.
import { lstatSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { worktreeAt } from '../../src/git/locate.ts';
import { expect, test } from '../support/test.js';
import { labelled, openOwnership, stateOf } from './support.js';

const VERSIONS = '.git/elbowroom/journal/versions';

const versionsIn = (world) =>
  readdirSync(world.path(VERSIONS)).flatMap((name) =>
    name.endsWith('.json') ? world.path(`${VERSIONS}/${name}`) : [],
  );

function putMany(world, folder, count) {
  for (let index = 0; index < count; index++) world.put(`${folder}/${index}.txt`, `${index}\n`);
}

const bytesBelow = (folder) =>
  readdirSync(folder, { recursive: true }).reduce((sum, name) => sum + lstatSync(join(folder, name)).size, 0);

test('the state grows no faster than the text that heredocs wrote', async ({ world, session }) => {
  await world.guard('hooks');
  const ann = await session('claude-code');
  const state = () => bytesBelow(world.path('.git/elbowroom')) + bytesBelow(join(world.home, '.local/share/elbowroom'));
  await ann.touch('cart', 3, 'ANNS');
  const before = state();
  let written = 0;
  for (const name of ['alpha', 'bravo', 'delta', 'gamma']) {
    const rows = Array.from(
      { length: 1500 },
      (_, n) => `export const ${name}_${n} = lookup_${name}('${name}${n}', 0);\n`,
    );
    await ann.sh(`cat > table.js <<'END'\n${rows.join('')}END`);
    written += rows.join('').length;
  }
  expect(stateOf(world, { ann }, 'table.js').changes).toHaveLength(1500);
  expect(Math.max(...versionsIn(world).map((path) => lstatSync(path).size))).toBeLessThan(1.2 * written);
  // The journal, the snapshots and the record of the calls each hold the text, and the gates are compiled meanwhile.
  expect(state() - before).toBeLessThan(5 * written);
});

test('hundreds of files that no session touched are not journalled until somebody asks', async ({ world, session }) => {
  putMany(world, 'data', 250);
  await world.must('sleep 0.03');
  const ann = await session('pi');
  await ann.touch('cart', 3, 'ANNS');

  const files = openOwnership(world).ownership.inWorktree(worktreeAt(world.root));
  expect(
    labelled(
      files.flatMap(({ changes }) => changes),
      { ann },
    ).sort(),
  ).toEqual(['+3 ann', '-3 ann', ...Array(250).fill('file person')]);
  expect(versionsIn(world)).toHaveLength(1);
  expect(stateOf(world, { ann }, 'data/7.txt').changes).toEqual(['+1 person']);
});

test('a bulk folder is one unowned thing, and a session’s file in it stays its own', async ({ world, session }) => {
  putMany(world, 'venv', 1100);
  const ann = await session('pi');
  await ann.write('venv/patch.py', 'ANNS\n');

  const { ownership } = openOwnership(world);
  const files = ownership.inWorktree(worktreeAt(world.root));
  expect(files.map(({ path, changes }) => [path, labelled(changes, { ann })])).toEqual([
    [world.path('venv/patch.py'), ['+1 ann']],
  ]);
});

test('which files a live session may own is known without reading them', async ({ world, session }) => {
  world.put('../generate.sh', 'echo made > timed.txt\n');
  const [ann, gone] = [await session('pi'), await session('claude-code')];
  await ann.write('edited.txt', 'ANNS\n');
  await ann.sh('sh ../generate.sh');
  await gone.write('ended.txt', 'GONE\n');
  await gone.exit();
  await world.must('echo HUMANS > persons.txt');
  await ann.read('persons.txt');

  const paths = ['edited.txt', 'timed.txt', 'ended.txt', 'persons.txt'].map(world.path);
  expect(openOwnership(world).ownership.mayBeOwned(paths)).toEqual(paths.slice(0, 2));
});
