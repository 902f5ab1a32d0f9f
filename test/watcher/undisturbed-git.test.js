import { expect, test } from '../support/test.js';
import { looked, notes, watcherOf } from '../support/watching.js';

test('100 commits, stashes and switches beside the watcher never meet a lock', async ({ world }) => {
  await world.guard('watch');
  const { pid } = await watcherOf(world);

  // The hooks are left out: this is about the watcher, and the loop runs much faster against it without them.
  const loop = await world.sh(`set -e; git config gc.auto 0
    export GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=core.hooksPath GIT_CONFIG_VALUE_0=/dev/null
    for round in $(seq 100); do
      echo $round >> src/cart.js; git add -A; git commit -qm $round
      echo $round >> src/tax.js; git stash -q; git switch -q release; git switch -q main; git stash pop -q
    done`);

  expect(loop).toMatchObject({ status: 0, stderr: '' });
  expect(await world.must('git rev-list --count HEAD')).toBe('101\n');
  await looked(world);
  expect(await watcherOf(world)).toMatchObject({ pid });
  expect(notes(world)).toEqual([]);
});
