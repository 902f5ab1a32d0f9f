import { describe, expect, test } from '../support/test.js';
import { EMPTY_COMMIT, ranDuring, recording } from './checks.js';

/** Guards the repository with a launcher that notes the name of each gate for which it starts Node. */
async function guardAndCount(world) {
  await world.guard();
  const launcher = '../home/.local/share/elbowroom/launcher';
  const note = recording(world, '$(echo "$*" | sed "s/--status-of . //" | cut -d" " -f2)');
  world.put(launcher, note + world.text(launcher));
}

describe("git's hooks start Node", () => {
  test('once for a commit', async ({ world }) => {
    await guardAndCount(world);
    const change = 'echo more >> README.md && git commit -qam "Restore the checkout page"';

    for (const commit of [change, `${change} --amend`, EMPTY_COMMIT])
      expect(await ranDuring(world, commit)).toEqual(['pre-commit']);
    expect(await ranDuring(world, `${change} --no-verify`)).toEqual(['reference-transaction']);
    await world.must('git checkout -q --orphan fresh');
    expect(await ranDuring(world, 'git commit -qm Root')).toEqual(['pre-commit']);
  });

  test('never for a plain rebase, for index writes, or for a command that has judged itself', async ({ world }) => {
    await world.must('for n in 1 2 3; do echo $n >> src/cart.js; git commit -qam $n; done');
    await guardAndCount(world);

    const work = `git rebase -q release && touch checkout.js && git add checkout.js && git status && git pack-refs --all
      ELBOWROOM_CHECKED=1 git commit -qm Checked`;
    expect(await ranDuring(world, work)).toEqual([]);
  });
});
