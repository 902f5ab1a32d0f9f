import { annAndBob, expectQuiet, followAdvice, SPOKE } from '../support/collision.js';
import { expect, test } from '../support/test.js';

test.for([
  ['git', 'git switch -c topic'],
  ['shim', 'git checkout release'],
  ['shim', 'git checkout -b topic release'],
  ['shim', 'git switch --detach release'],
  ['hooks', "git checkout -B 'it'\\''s'"],
])('%s gates stop `%s` under a peer', async ([setup, command], { world, session }) => {
  const { bob } = await annAndBob({ world, session }, setup);

  const { told } = await bob.sh(command);

  expect(told).toContain('blocked [branch-switch]');
  await followAdvice(world, bob, told);
  expect(await world.must('git branch --show-current')).toBe('main\n');
  expect((await world.must('git worktree list')).trim().split('\n')).toHaveLength(2);
});

test('without the shim, post-checkout warns after the fact', async ({ world, session }) => {
  const { bob } = await annAndBob({ world, session }, 'git');

  expect((await bob.sh('git switch release')).told).toContain('warning [branch-switch]');
});

test('a peer that has only read is no reason to speak', async ({ world, session }) => {
  await world.guard('shim');
  const [ann, bob] = [await session('pi'), await session('claude-code')];
  await ann.read('src/cart.js');
  await ann.sh('git log -1');

  await expectQuiet(bob.sh('git switch -q release'));
});

test.for(['git stash pop', 'git stash apply stash@{0}', 'git stash drop 0', 'git stash clear'])(
  '`%s` leaves a peer’s entry alone',
  async (command, { world, session }) => {
    const { ann, bob } = await annAndBob({ world, session }, 'shim');
    await bob.sh('git stash push src/tax.js');
    await ann.sh('git stash');

    const { told } = await bob.sh(command);

    expect(told).toContain('blocked [foreign-stash]');
    await followAdvice(world, bob, told);
    expect(await world.must('git stash show -p')).toContain('ANNS');
  },
);

test.for([
  ['git', 'git merge release', 'git commit -am Done'],
  ['shim', 'git merge release', 'git reset --merge'],
  ['shim', 'git rebase release', 'git rebase --abort'],
  ['shim', 'git cherry-pick release', 'git cherry-pick --skip'],
])('%s gates keep others out of a peer’s `%s`', async ([setup, begin, command], { world, session }) => {
  await world.must('echo Open. >> README.md && git commit -qam Open');
  await world.guard(setup);
  const [ann, bob] = [await session('pi'), await session('claude-code')];
  await ann.sh(begin);
  await ann.write('README.md', 'ANNS resolution\n');

  const { told } = await bob.sh(command);

  expect(told).toContain('blocked [operation-in-progress]');
  await followAdvice(world, bob, told, 'README.md');
  await expectQuiet(ann.sh(`git add -A && ${begin.replace('release', '--continue')}`));
});

test.for(['git worktree remove -f ../side', 'mv ../side ../gone'])(
  '`%s` leaves a peer’s worktree',
  async (command, { world, session }) => {
    await world.must('git worktree add -qb side ../side');
    const { bob } = await annAndBob({ world, session }, 'hooks', { annsFolder: '../side' });

    const { told } = await bob.sh(command);

    expect(told).toContain('blocked [occupied-worktree]');
    await followAdvice(world, bob, told, '../side/src/cart.js');
  },
);

test('index.lock may be deleted only when no git is running', async ({ world, session }) => {
  world.put('.git/hooks/pre-commit', '#!/bin/sh\ntouch ../linting\nuntil [ -e ../done ]; do sleep 0.05; done\n', 0o755);
  const { ann, bob } = await annAndBob({ world, session }, 'hooks');
  const committing = ann.sh('git commit -m Cart src/cart.js');
  await expect.poll(async () => (await world.sh('test -e ../linting')).status).toBe(0);

  const { told } = await bob.sh('rm -f .git/index.lock');
  world.put('../done', '');
  await committing;

  expect(told).toContain('blocked [live-lock]');
  await followAdvice(world, bob, told);
  world.put('.git/index.lock', '');
  expect((await bob.sh('rm -f .git/index.lock')).told).not.toMatch(SPOKE);
});
