import { statSync } from 'node:fs';
import { readDiskVersion, signatureOf } from '../../src/ownership/replay/disk-version.ts';
import { expect, test } from '../support/test.js';
import { during, look, script, stateOf } from './support.js';

const BOBS_SED = "sed -i 's/cart9 = 9/cart9 = BOBS/' src/cart.js";
const PERSONS_SED = "sed -i 's/cart3 = 3/cart3 = HUMANS/' src/cart.js";

test('an inline script owns what it changes while another session’s tests run', async ({ world, session }) => {
  const [ann, bob] = [await session('pi'), await session('claude-code')];
  await during(world, bob, 'true', () => ann.sh(script('cart3 = 3', 'cart3 = ANNS')));

  expect(stateOf(world, { ann, bob }).changes).toEqual(['-3 ann', '+3 ann']);
  expect(look(world).changes[1].evidence).toBe('command');
});

test.for([
  ['replaces text', ['cart3 = 3', 'cart3 = ANNS'], ['-3 ann', '+3 ann', '-9 bob', '+9 bob']],
  ['only deletes', ['export const cart3 = 3;\\n', ''], ['-3 ann', '-9 bob', '+8 bob']],
])(
  'a script that %s, while a command that named the file still runs',
  async ([, change, owners], { world, session }) => {
    const [ann, bob] = [await session('pi'), await session('claude-code')];
    await during(world, bob, BOBS_SED, () => ann.sh(script(...change)));

    expect(stateOf(world, { ann, bob }).changes).toEqual(owners);
  },
);

test('a script that computes its text owns it, once the running command’s write has been seen', async ({
  world,
  session,
}) => {
  const [ann, bob] = [await session('pi'), await session('claude-code')];
  await during(world, bob, BOBS_SED, async () => {
    look(world);
    await ann.sh(script('= 3;', '= @{[111 * 7]};'));
  });

  expect(stateOf(world, { ann, bob }).changes).toEqual(['-3 ann', '+3 ann', '-9 bob', '+9 bob']);
});

test.for([
  ['seen while it ran', true],
  ['never seen', false],
])('a command that has ended, %s, does not own a person’s later edit', async ([, isSeen], { world, session }) => {
  const bob = await session('pi');
  await during(world, bob, BOBS_SED, () => isSeen && look(world));
  await world.must(`sleep 0.03; ${PERSONS_SED}`);

  expect(stateOf(world, { bob }).changes).toEqual(['-3 person', '+3 person', '-9 bob', '+9 bob']);
});

test('a script that changed nothing does not own a person’s later edit', async ({ world, session }) => {
  const ann = await session('pi');
  await ann.sh(script('absent', 'ANNS'));
  await world.must(`sleep 0.03; ${PERSONS_SED}`);

  expect(stateOf(world, { ann }).changes).toEqual(['-3 person', '+3 person']);
});

test('a program’s output in a named file stays its session’s when a peer appends to it', async ({ world, session }) => {
  const [ann, bob] = [await session('pi'), await session('claude-code')];
  await ann.sh('seq 1001 1002 | rev > numbers.txt');
  await bob.sh('echo BOBS >> numbers.txt');

  expect(stateOf(world, { ann, bob }, 'numbers.txt').changes).toEqual(['+1 ann', '+2 ann', '+3 bob']);
});

test('what a program made while two sessions ran commands is nobody’s, and no person’s', async ({ world, session }) => {
  world.put('../generate.sh', 'echo made > made.txt\n');
  const [ann, bob] = [await session('pi'), await session('claude-code')];
  await during(world, bob, 'true', () => ann.sh('sh ../generate.sh'));
  await world.must('sleep 0.03; chmod +x made.txt');

  expect(stateOf(world, { ann, bob }, 'made.txt').changes).toEqual(['+1 nobody']);
});

test('a program’s output that is first seen after an edit is no person’s', async ({ world, session }) => {
  world.put('../generate.sh', 'echo made >> src/cart.js\n');
  const ann = await session('pi');
  await ann.sh('sh ../generate.sh');
  await ann.touch('cart', 3, 'ANNS');

  expect(stateOf(world, { ann }).changes).toEqual(['-3 ann', '+3 ann', '+21 nobody']);
});

test('what a program writes after its command left it in the background is no person’s', async ({ world, session }) => {
  world.put('../build.sh', 'until [ -e ../go ]; do sleep 0.02; done; sleep 0.03; echo made > made.txt\n');
  const ann = await session('pi');
  await ann.sh('sh ../build.sh > /dev/null 2>&1 &');
  world.put('../go', '');
  await expect.poll(() => world.text('made.txt')).toBe('made\n');

  expect(stateOf(world, { ann }, 'made.txt').changes).toEqual(['+1 nobody']);
});

test('a file that changes between its stat and its read is read again', async ({ world }) => {
  const path = world.path('README.md');
  const before = statSync(path);
  world.put('README.md', 'Newer\n');

  expect(readDiskVersion(path, before)).toMatchObject({ lines: ['Newer'], signature: signatureOf(statSync(path)) });
});
