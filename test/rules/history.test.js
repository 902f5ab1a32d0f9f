import { annAndBob, expectQuiet, followAdvice } from '../support/collision.js';
import { expect, test } from '../support/test.js';

/** Bob's commit, with Ann's on top. */
async function twoCommits(fixtures, setup) {
  const { ann, bob } = await annAndBob(fixtures, setup);
  await expectQuiet(bob.sh('git commit -qm "Change the tax" src/tax.js'));
  await expectQuiet(ann.sh('git commit -qm "Change the cart" src/cart.js'));
  return { ann, bob };
}

test.for([
  ['git', 'git commit --amend -m Other'],
  ['git', 'git commit --amend --no-verify --no-edit'],
  ['git', 'git reset --soft HEAD~2'],
  ['git', 'git rebase --onto HEAD~2 HEAD'],
  ['git', 'GIT_SEQUENCE_EDITOR="sed -i 2d" git rebase -i HEAD~2'],
  ['git', 'git update-ref refs/heads/main HEAD~1'],
  ['shim', 'git reset --hard @^'],
  ['shim', 'git checkout -B main release'],
  ['hooks', 'git fetch . ; git reset HEAD~ && git commit -am Again'],
])('%s gates stop `%s` from dropping a peer’s commit', async ([setup, command], { world, session }) => {
  const { bob } = await twoCommits({ world, session }, setup);
  const head = await world.must('git rev-parse HEAD');

  const { told } = await bob.sh(command);

  expect(told).toMatch(/blocked \[rewrite\].*\n.*Change the cart/);
  expect(await world.must('git rev-parse HEAD && git status --porcelain')).toBe(head);
  await followAdvice(world, bob, told);
});

test('an amend with changes is offered as a new commit', async ({ world, session }) => {
  const { bob } = await twoCommits({ world, session }, 'git');
  await bob.touch('tax', 9, 'MORE');

  await followAdvice(world, bob, (await bob.sh('git commit -a --amend -m More')).told);

  expect(await world.must('git log -2 --format=%s')).toBe('More\nChange the cart\n');
});

test('a forced push is stopped, and a plain one is not', async ({ world, session }) => {
  await world.must('git init -q --bare ../origin && git remote add origin ../origin');
  const { bob } = await twoCommits({ world, session }, 'shim');

  await expectQuiet(bob.sh('git push -q origin main'));
  expect((await bob.sh('git push origin +HEAD~1:main')).told).toContain('blocked [rewrite]');
});

test('a rebase that keeps a peer’s commit goes through, and the copy is still the peer’s', async ({
  world,
  session,
}) => {
  const { bob } = await twoCommits({ world, session }, 'shim');

  await expectQuiet(bob.sh('git rebase release'));

  expect((await bob.sh('git commit --amend -m Other')).told).toContain('blocked [rewrite]');
});

test('a commit made before init is known from the log', async ({ world, session }) => {
  const [ann, bob] = [await session('pi'), await session('claude-code')];
  await ann.touch('cart', 3, 'ANNS');
  await ann.sh('git commit -qam "Change the cart"');
  await world.guard();

  expect((await bob.sh('git commit --amend -m Other')).told).toContain('blocked [rewrite]');
});

test('an ended session’s commit may be amended', async ({ world, session }) => {
  const { ann, bob } = await twoCommits({ world, session }, 'git');
  await ann.exit();

  await expectQuiet(bob.sh('git commit --amend -m Other'));
});

test('undoing one’s own merge of a peer’s branch drops nothing', async ({ world, session }) => {
  await world.must('git worktree add -qb side ../side');
  const { ann, bob } = await annAndBob({ world, session }, 'shim', { annsFolder: '../side' });
  await ann.sh('git commit -qam Cart');

  await expectQuiet(bob.sh('git commit -qam Tax && git merge -q --no-edit side'));
  await expectQuiet(bob.sh('git reset -q --hard HEAD~1'));
});

test.for(['', '--no-verify'])(
  'a stale private index cannot undo a peer’s commit %s',
  async (flag, { world, session }) => {
    const { ann, bob } = await annAndBob({ world, session }, 'git');
    await bob.sh('cp .git/index ../own-index');
    await ann.write('new.txt', 'new\n');
    await ann.sh('git add new.txt && git commit -qm Cart src/cart.js new.txt');

    const { told } = await bob.sh(
      `export GIT_INDEX_FILE=$PWD/../own-index; git add src/tax.js && git commit ${flag} -m Tax`,
    );

    expect(told).toMatch(/blocked \[stale-base\][^]*new\.txt[^]*src\/cart\.js/);
    await followAdvice(world, bob, told);
    expect(await world.must('git status --porcelain')).toBe('');
  },
);

test('a squash onto a ref that has moved cannot undo a peer’s commit', async ({ world, session }) => {
  await world.must('git switch -qc feature && git worktree add -q ../side main');
  const { ann, bob } = await annAndBob({ world, session }, 'git', { annsFolder: '../side' });
  await bob.sh('git commit -qam Tax');
  await ann.sh('git commit -qam Cart');

  const { told } = await bob.sh('git reset --soft main && git commit -m Squashed');

  expect(told).toContain('blocked [stale-base]');
  await expectQuiet(bob.sh(told.match(/\$ (.*)/)[1]));
  expect([await world.isCommitted('BOBS'), await world.isCommitted('ANNS')]).toEqual([true, true]);
});

test('a peer’s committed line may be reverted, by git or by hand', async ({ world, session }) => {
  const { ann, bob } = await twoCommits({ world, session }, 'git');
  await expectQuiet(bob.sh('git revert -n HEAD && git commit -qm Revert'));
  await ann.touch('cart', 9, 'AGAIN');
  await ann.sh('git commit -qam Again');
  await bob.edit('src/cart.js', "'AGAIN'", '9');

  await expectQuiet(bob.sh('git commit -qam "Put it back"'));
});

test('a whole file written from an old view cannot undo a peer’s commit', async ({ world, session }) => {
  await world.guard();
  const [ann, bob] = [await session('claude-code'), await session('pi')];
  const view = world.text('src/cart.js');
  await bob.read('src/cart.js');
  await ann.touch('cart', 3, 'ANNS');
  await ann.sh('git commit -qam Cart');
  await bob.write('src/cart.js', `${view}// BOBS\n`);

  const { told } = await bob.sh('git commit -am Tail');

  expect(told).toContain('blocked [stale-base]');
  await expectQuiet(bob.sh(told.match(/\$ (.*)/)[1]));
  expect([await world.isCommitted('BOBS'), await world.isCommitted('ANNS')]).toEqual([true, true]);
});

test('the shim stops what turns git’s own hooks off', async ({ world, session }) => {
  await world.must('git init -q --bare ../origin && git remote add origin ../origin');
  const { bob } = await twoCommits({ world, session }, 'shim');
  await expectQuiet(bob.sh('git push -q origin main'));

  for (const command of [
    'git push --no-verify -f origin HEAD~1:main',
    'git -c core.hooksPath=/dev/null commit --amend -m X',
  ]) {
    expect((await bob.sh(command)).told).toContain('blocked [rewrite]');
  }
});
