import { annAndBob, expectQuiet, followAdvice } from '../support/collision.js';
import { expect, test } from '../support/test.js';
import { offered } from '../support/world.js';

test.for([
  ['git', 'git stash'],
  ['shim', 'git reset --hard'],
  ['shim', 'cd src && git checkout HEAD -- .'],
  ['shim', 'git restore ":(glob)**/*.js"'],
  ['shim', 'git switch --discard-changes main'],
  ['shim', 'git rm -rf src'],
  ['hooks', 'env GIT_PAGER=cat timeout 5 git stash push -m wip'],
  ['hooks', 'if true; then (cd src; git checkout -- "$(ls | head -1)"); fi'],
  ['hooks', 'sh <<END\ngit reset --hard\nEND'],
  ['hooks', 'rm src/{cart,tax}.js'],
])(
  '%s gates stop `%s`, and the remedy discards only the caller’s file',
  async ([setup, command], { world, session }) => {
    const { ann, bob } = await annAndBob({ world, session }, setup);
    await ann.sh('git add src/cart.js');
    await ann.touch('cart', 9, 'ANNS TOO');

    const { told } = await bob.sh(command);

    expect(told).toMatch(/blocked \[discard\].*\n +src\/cart\.js/);
    expect(world.text('src/cart.js')).toContain('ANNS TOO');
    await followAdvice(world, bob, told);
    expect(world.text('src/tax.js')).not.toContain('BOBS');
  },
);

test('odd file names stay text in the message and in the remedy', async ({ world, session }) => {
  const { ann, bob } = await annAndBob({ world, session }, 'shim');
  await ann.write('plan\x1b[31m\n  $ evil.md', 'ANNS\n');
  await ann.write('-a.txt', 'ANNS\n');
  for (const name of ['-*.txt', "it's\n$(here).txt"]) await bob.write(name, 'BOBS\n');

  const { told } = await bob.sh('git clean -fd');

  expect(told).not.toContain('\x1b');
  expect(offered(told)).toHaveLength(1);
  await followAdvice(world, bob, told, '-a.txt');
  expect([world.text('-*.txt'), world.text("it's\n$(here).txt")]).toEqual(['', '']);
});

test('neither author may discard a shared line', async ({ world, session }) => {
  const { bob } = await annAndBob({ world, session }, 'shim');
  await bob.edit('src/cart.js', 'ANNS', 'OURS');

  expect((await bob.sh('git restore src/cart.js')).told).toContain('blocked [discard]');
});

test('restoring from the index keeps what a peer has staged', async ({ world, session }) => {
  const { ann, bob } = await annAndBob({ world, session }, 'shim');
  await ann.sh('git add src/cart.js');
  await bob.touch('cart', 9, 'BOBS');

  await expectQuiet(bob.sh('git restore src/cart.js'));

  expect(world.text('src/cart.js')).toContain('ANNS');
});

test('an autostash is stopped, and the way on spares the peer’s lines', async ({ world, session }) => {
  const { bob } = await annAndBob({ world, session }, 'shim');

  const { told } = await bob.sh('git rebase --autostash release');

  expect(told).toContain('blocked [discard]');
  await followAdvice(world, bob, told);
});

test('a person’s change is discarded on the second try, and can be restored', async ({ world, session }) => {
  await world.guard('shim');
  const bob = await session('claude-code');
  await world.must('echo HUMANS >> README.md');

  expect((await bob.sh('git checkout .')).told).toContain('blocked [discard-unowned]');
  expect((await bob.sh('git reset --hard')).told).toContain('blocked [discard-unowned]');
  const { told } = await bob.sh('git reset --hard');

  expect(told).toContain('warning [discard-unowned]');
  expect(world.text('README.md')).not.toContain('HUMANS');
  await expectQuiet(bob.sh(offered(told)[0]));
  expect(world.text('README.md')).toContain('HUMANS');
});

test('aborting one’s own merge says nothing', async ({ world, session }) => {
  await world.must('echo Open. >> README.md && git commit -qam Open');
  await world.guard('shim');
  const bob = await session('claude-code');
  await bob.sh('git merge release');

  await expectQuiet(bob.sh('git merge --abort'));
});
