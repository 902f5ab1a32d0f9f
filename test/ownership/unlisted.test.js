// Files that git ignores, and files outside repositories.
import { filesWrittenBelow } from '../../src/ownership/written-files.ts';
import { expect, test } from '../support/test.js';
import { openOwnership, stateOf } from './support.js';

test.for(['dist', '../scratch'])(
  'in %s, only text that a session wrote itself is its own',
  async (folder, { world, session }) => {
    world.put(`${folder}/old.txt`, 'Already here\n');
    const ann = await session('pi');
    await ann.write(`${folder}/plan.md`, 'Step one\n');
    await ann.sh(`cat > ${folder}/brief.md <<END\nA brief\nEND\ndate > ${folder}/build.log`);
    await ann.sh(`echo 'One more' >> ${folder}/old.txt`);
    await world.must(`sleep 0.03; echo Notes > ${folder}/persons.txt`);

    const changesOf = (name) => stateOf(world, { ann }, `${folder}/${name}`).changes;
    expect(['plan.md', 'brief.md', 'build.log', 'persons.txt'].map(changesOf)).toEqual([
      ['+1 ann'],
      ['+1 ann'],
      [],
      [],
    ]);
    expect(changesOf('old.txt')).toContain('+2 ann');
    expect(filesWrittenBelow(openOwnership(world).sessions, world.path(folder)).sort()).toEqual(
      ['brief.md', 'old.txt', 'plan.md'].map((name) => world.path(`${folder}/${name}`)),
    );
  },
);

test('a commit message is used up by its commit, and one for the next commit is not', async ({ world, session }) => {
  const ann = await session('pi');
  const message = () => stateOf(world, { ann }, '../message.txt').changes;
  await ann.write('../message.txt', 'Round the total\n');
  await ann.sh('git commit -qF ../message.txt');
  expect(message(), 'the commit failed, having nothing to commit').toEqual(['+1 ann']);

  await ann.sh('git commit -q --allow-empty -F ../message.txt');
  expect(message()).toEqual([]);

  await ann.write('../message.txt', 'Change the tax\n');
  await ann.sh("git commit -q --allow-empty -m 'Follow message.txt'");
  expect(message(), 'the commit only spoke of it').toEqual(['+1 ann']);

  await ann.sh('git commit -q --allow-empty -F - < ../message.txt && git push -q');
  expect(message(), 'only the push failed').toEqual([]);
});

test('a line that echo adds to a program’s log is a part of that log', async ({ world, session }) => {
  const ann = await session('pi');
  await ann.sh('date > ../test.log; echo Finished >> ../test.log');

  expect(stateOf(world, { ann }, '../test.log').changes).toEqual([]);
});

test('a tracked file that its session has committed is not taken for an ignored one', async ({ world, session }) => {
  const ann = await session('pi');
  await ann.write('new.js', 'made()\n');
  await ann.sh('git add new.js && git commit -qm New');

  expect(stateOf(world, { ann }, 'new.js')).toEqual({ changes: [], vanished: 0 });
});
