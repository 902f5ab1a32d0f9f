// Most of a rebase is handled in sh. These are the places where that must still reach a rule.
import { expectQuiet } from '../support/collision.js';
import { expect, test } from '../support/test.js';

/** Ann has a commit that conflicts with `release`, and a script whose rebase no log shows. */
async function beforeConflict({ world, session }, folder = '.') {
  await world.guard('git');
  const [ann, bob] = [await session('pi', { cwd: folder }), await session('claude-code', { cwd: folder })];
  await ann.sh('echo Ann >> README.md && git commit -qam Ann');
  world.put('../update', '#!/bin/sh\ngit rebase release\n', 0o755);
  return { ann, bob, update: world.path('../update') };
}

test.for(['.', '../linked'])(
  'a rebase that a script started in %s belongs to its runner',
  async (folder, { world, session }) => {
    await world.must('git worktree add -qb linked ../linked');
    const { ann, bob, update } = await beforeConflict({ world, session }, folder);
    // The merge makes Bob the last to have started an operation.
    await expectQuiet(bob.sh('git merge -q HEAD'));

    expect((await ann.sh(update)).told).toContain('CONFLICT');

    expect((await bob.sh('git add -u && git commit -m Resolved')).told).toContain('blocked [operation-in-progress]');
    await expectQuiet(ann.sh('git commit -qam Resolved && git rebase --continue'));
  },
);

test('a rebase that stops without a conflict is not put down to whoever merged before', async ({ world, session }) => {
  const { ann, bob } = await beforeConflict({ world, session });
  await expectQuiet(bob.sh('git merge -q HEAD'));

  expect((await ann.sh('git config rebase.backend apply; git rebase release')).told).toContain('CONFLICT');

  await expectQuiet(ann.sh('git commit -qam Resolved'));
});

test.for(['-m "Finish the rebase"', '--no-verify -m "For the pull request"'])(
  'a commit with %s is not taken for a step of a peer’s rebase',
  async (options, { world, session }) => {
    const { ann, bob } = await beforeConflict({ world, session });
    await ann.sh('git rebase release');

    const { told } = await bob.sh(`git commit -a ${options}`);

    expect(told).toContain('blocked [operation-in-progress]');
  },
);

test('a commit squashed from two sessions’ commits belongs to both', async ({ world, session }) => {
  await world.guard('git');
  const [ann, bob, cat] = [await session('pi'), await session('claude-code'), await session('claude-code')];
  await ann.touch('cart', 3, 'ANNS');
  await ann.sh('git commit -qam Cart');
  await bob.touch('tax', 3, 'BOBS');
  await bob.sh('git commit -qam Tax');
  await world.must('GIT_SEQUENCE_EDITOR="sed -i 2s/pick/fixup/" git rebase -qi HEAD~2');

  const { told } = await cat.sh('git commit --amend -m Mine');

  expect(told).toContain('blocked [rewrite]');
  for (const { id } of [ann, bob]) expect(told).toContain(id.slice(0, 8));
});

test('a repository’s own reference-transaction hook sees every step of a rebase', async ({ world }) => {
  world.put('.git/hooks/reference-transaction', `#!/bin/sh\necho "$1" >> ${world.path('../seen')}\n`, 0o755);
  await world.must('for n in 1 2 3; do echo $n >> src/cart.js; git commit -qam $n; done');
  const steps = async () => {
    await world.must(': > ../seen; git rebase -qf HEAD~3');
    return world.text('../seen');
  };
  await steps();
  const unguarded = await steps();
  await world.guard('git');

  expect(unguarded).toContain('prepared');
  expect((await steps()).split('\n').length).toBeGreaterThanOrEqual(unguarded.split('\n').length);
});
