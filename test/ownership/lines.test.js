import { chmodSync } from 'node:fs';
import { expect, test } from '../support/test.js';
import { numbered } from '../support/world.js';
import { blame } from './support.js';

const evidenceIn = async (world, path) => [
  ...new Set((await world.json(`blame ${path}`)).lines.map((line) => line.evidence)),
];

test('two authors on neighbouring lines', async ({ world, session }) => {
  const [ann, bob] = [await session('codex'), await session('claude-code')];
  await ann.touch('cart', 3, 'ANNS');
  await bob.touch('cart', 4, 'BOBS');
  await world.must("sed -i 's/cart5 = 5/cart5 = 55/' src/cart.js");

  expect(await blame(world, 'src/cart.js', { ann, bob })).toEqual([
    '-3 ann',
    '+3 ann',
    '-4 bob',
    '+4 bob',
    '-5 person',
    '+5 person',
  ]);
});

test('braces and blank lines follow their run', async ({ world, session }) => {
  const block = (name) => `function ${name}() {\n  return 1;\n}\n`;
  world.put('f.js', block('base'));
  await world.must('git add -A && git commit -qm Base');
  const [ann, bob] = [await session('pi'), await session('claude-code')];
  await ann.edit('f.js', block('base').trimEnd(), `${block('base')}\n${block('anns')}`.trimEnd());
  await bob.edit('f.js', 'function anns() {', `${block('bobs')}\nfunction anns() {`);

  const owners = (await blame(world, 'f.js', { ann, bob })).map((line) => line.split(' ')[1]);
  expect(owners).toEqual(['ann', 'bob', 'bob', 'bob', 'bob', 'ann', 'ann', 'ann']);
});

test('a line rewritten over another session’s is shared', async ({ world, session }) => {
  const [ann, bob] = [await session('pi'), await session('claude-code')];
  await ann.touch('cart', 3, 'ANNS');
  await bob.edit('src/cart.js', 'ANNS', 'BOBS');

  expect(await blame(world, 'src/cart.js', { ann, bob })).toEqual(['-3 ann+bob', '+3 ann+bob']);
});

test('a whole-file write owns only what it changed', async ({ world, session }) => {
  const [ann, bob] = [await session('claude-code'), await session('pi')];
  await ann.touch('cart', 3, 'ANNS');
  await bob.write('src/cart.js', `${world.text('src/cart.js')}// BOBS\n`);

  expect(await blame(world, 'src/cart.js', { ann, bob })).toEqual(['-3 ann', '+3 ann', '+21 bob']);
});

test('a formatter takes nothing over', async ({ world, session }) => {
  const [ann, bob] = [await session('claude-code'), await session('pi')];
  await ann.write('new.js', "const a = 'x'\ncall(first, second)\n");
  await bob.sh(`printf 'const a = "x";\\r\\ncall(\\r\\n  first,\\r\\n  second,\\r\\n);\\r\\n' > new.js`);

  expect(await blame(world, 'new.js', { ann, bob })).toEqual(['+1 ann', '+2 ann', '+3 ann', '+4 ann', '+5 ann']);
});

test('an edit of a CRLF file owns one line', async ({ world, session }) => {
  world.put('src/cart.js', numbered('cart').replaceAll('\n', '\r\n'));
  await world.must('git commit -qam CRLF');
  const ann = await session('pi');
  await ann.touch('cart', 3, 'ANNS');

  expect(await blame(world, 'src/cart.js', { ann })).toEqual(['-3 ann', '+3 ann']);
});

test('a command owns the file that it names, and timing what it does not', async ({ world, session }) => {
  world.put('../generate.sh', 'echo made > made.txt\n');
  const ann = await session('claude-code');
  await ann.sh("sed -i 's/USD/EUR/' src/config.js");
  await ann.sh('sh ../generate.sh');

  expect(await evidenceIn(world, 'src/config.js')).toEqual(['command']);
  expect(await evidenceIn(world, 'made.txt')).toEqual(['timing']);
  expect(await blame(world, 'made.txt', { ann })).toEqual(['+1 ann']);
});

test('timing evidence that was seen outlasts a later write', async ({ world, session }) => {
  world.put('../generate.sh', 'echo made > made.txt\n');
  const [ann, bob] = [await session('claude-code'), await session('pi')];
  await ann.sh('sh ../generate.sh');
  await world.must('elbowroom status');
  await bob.sh('echo more >> made.txt');

  expect(await blame(world, 'made.txt', { ann, bob })).toEqual(['+1 ann', '+2 bob']);
});

test('two sessions’ commands on one file each own what their text shows', async ({ world, session }) => {
  const [ann, bob] = [await session('claude-code'), await session('pi')];
  await ann.sh("sed -i 's/cart3 = 3/cart3 = ANNS/' src/cart.js");
  await bob.sh('echo "// BOBS" >> src/cart.js');

  expect(await blame(world, 'src/cart.js', { ann, bob })).toEqual(['-3 ann', '+3 ann', '+21 bob']);
});

test('a command does not own what is known to be older', async ({ world, session }) => {
  const ann = await session('pi');
  await world.must('echo person >> README.md && elbowroom status');
  await ann.sh('echo agent >> README.md');

  expect(await blame(world, 'README.md', { ann })).toEqual(['+2 person', '+3 ann']);
});

test('deletions, binary files, empty files and modes have owners', async ({ world, session }) => {
  const ann = await session('pi');
  await ann.sh("rm README.md && printf 'a\\0b' > logo.bin && touch empty");
  chmodSync(world.path('src/tax.js'), 0o755);

  expect(await blame(world, 'README.md', { ann })).toEqual(['-1 ann']);
  expect(await blame(world, 'logo.bin', { ann })).toEqual(['file ann']);
  expect(await blame(world, 'empty', { ann })).toEqual(['file ann']);
  expect((await world.json('blame src/tax.js')).lines).toMatchObject([{ kind: 'file' }]);
});

test('lines keep their owner through a rename', async ({ world, session }) => {
  const [ann, bob] = [await session('claude-code'), await session('pi')];
  await ann.touch('cart', 3, 'ANNS');
  await bob.sh('git mv src/cart.js src/basket.js');

  expect((await blame(world, 'src/basket.js', { ann, bob })).slice(1, 4)).toEqual(['+2 bob', '+3 ann', '+4 bob']);
});

test('a moved line keeps its owner', async ({ world, session }) => {
  const [ann, bob] = [await session('claude-code'), await session('pi')];
  await ann.write('list.txt', 'apple\nbanana\ncherry\n');
  await bob.write('list.txt', 'banana\ncherry\ndate\napple\n');

  expect(await blame(world, 'list.txt', { ann, bob })).toEqual(['+1 ann', '+2 ann', '+3 bob', '+4 ann']);
});

test('a committed edit is spent', async ({ world, session }) => {
  await world.guard();
  const [ann, bob] = [await session('claude-code'), await session('pi')];
  await ann.touch('cart', 3, 'ANNS');
  await ann.sh('git commit -qam Cart');
  await bob.edit('src/cart.js', 'ANNS', 'BOBS');

  expect(await blame(world, 'src/cart.js', { ann, bob })).toEqual(['-3 bob', '+3 bob']);
});

test('an undone edit is spent, even if the same text comes back', async ({ world, session }) => {
  await world.guard();
  const [ann, bob] = [await session('claude-code'), await session('pi')];
  await ann.touch('cart', 3, 'SAME');
  await ann.sh('git restore src/cart.js');
  await bob.sh(`sed -i "s/cart3 = 3/cart3 = 'SAME'/" src/cart.js`);

  expect(await blame(world, 'src/cart.js', { ann, bob })).toEqual(['-3 bob', '+3 bob']);
});

test('a stash only hides an edit', async ({ world, session }) => {
  await world.guard();
  const ann = await session('claude-code');
  await ann.touch('cart', 3, 'ANNS');
  await world.must('git stash && elbowroom status && git stash pop');

  expect(await blame(world, 'src/cart.js', { ann })).toEqual(['-3 ann', '+3 ann']);
  expect(await evidenceIn(world, 'src/cart.js')).toEqual(['edit']);
});

test('an ended session’s work is unowned', async ({ world, session }) => {
  const ann = await session('claude-code');
  await ann.touch('cart', 3, 'ANNS');
  await ann.crash();

  expect(await blame(world, 'src/cart.js', { ann })).toEqual(['-3 nobody', '+3 nobody']);
});

test.for([
  ['in two steps', 'git reset -q HEAD~ && git reset -q HEAD~'],
  [
    'after ORIG_HEAD was set to the same commit',
    'git reset -q --soft HEAD && touch -d "1 minute ago" .git/ORIG_HEAD && git reset -q HEAD~2',
  ],
])('commits that are taken back %s return to their committer', async ([, reset], { world, session }) => {
  await world.guard('git');
  const ann = await session('pi');
  await ann.touch('cart', 3, 'ANNS');
  await ann.sh('git commit -qam Cart');
  await ann.touch('tax', 3, 'ANNS');
  await ann.sh('git commit -qam Tax');
  // The guard sees the files clean, and then sees nothing until both commits are gone.
  await world.must('touch src/*.js; elbowroom status');

  await world.must(reset.replaceAll('git ', 'git -c core.hooksPath=/dev/null '));

  for (const path of ['src/cart.js', 'src/tax.js'])
    expect(await blame(world, path, { ann })).toEqual(['-3 ann', '+3 ann']);
});
