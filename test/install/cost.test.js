import { describe, expect, test } from '../support/test.js';
import { EMPTY_COMMIT, ranDuring, recording } from './checks.js';

/** Guards the repository with a launcher that notes the name of each gate for which it starts Node. */
async function guardAndCount(world, setup) {
  await world.guard(setup);
  if (setup === 'hooks') world.env.PATH = `${(await world.must('elbowroom shim')).trim()}:${world.env.PATH}`;
  const launcher = '../home/.local/share/elbowroom/launcher';
  const note = recording(world, '$(echo "$@" | sed "s/--status-of [^ ]* //" | cut -d" " -f2)');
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

test('the shim starts no Node for a plain rebase, unless it would stash', async ({ world }) => {
  await guardAndCount(world, 'shim');

  expect(await ranDuring(world, 'git rebase -q release')).toEqual([]);
  expect(await ranDuring(world, 'git config rebase.autoStash true && git rebase -q release')).toEqual(['pre-checkout']);
});

describe("after the agent hook's verdict", () => {
  const COMMIT = 'git add src/tax.js && git commit -qm Tax';

  /** The gates other than the agent hook that start Node for Bob's command. */
  async function laterGates(world, bob, command) {
    await ranDuring(world, 'true');
    const { told } = await bob.sh(command);
    const ran = world.text('../ran');
    expect(ran).toMatch(/^agent\n/);
    return { told, gates: ran.match(/^(?!agent$).+/gm) ?? [] };
  }

  async function start({ world, session }) {
    await guardAndCount(world, 'hooks');
    const [ann, bob] = [await session('pi'), await session('claude-code')];
    await bob.touch('tax', 3, 'BOBS');
    return { ann, bob };
  }

  /** Bob's commit has passed the agent hook, and waits for the file `go`. */
  async function holdCommit(world, bob, command = 'git commit -qam Tax') {
    world.put('../wait', '#!/bin/sh\ntouch ../waiting; until [ -e ../go ]; do sleep 0.02; done\n', 0o755);
    const committing = bob.sh(`../wait && ${command}`);
    await expect.poll(() => world.must('ls ..')).toContain('waiting');
    return { committing };
  }

  test('no other gate starts Node, and the commit has its author', async ({ world, session }) => {
    const { ann, bob } = await start({ world, session });

    expect(await laterGates(world, bob, COMMIT)).toEqual({ told: '', gates: [] });
    expect((await ann.sh('git reset --soft HEAD~1')).told).toContain('blocked [rewrite]');
  });

  test('nor does one where git converts the line ends', async ({ world, session }) => {
    await world.must('git config core.autocrlf true && rm src/tax.js && git checkout -q src/tax.js');
    const { bob } = await start({ world, session });

    expect(world.text('src/tax.js')).toContain('\r\n');
    expect(await laterGates(world, bob, COMMIT)).toEqual({ told: '', gates: [] });
  });

  test("a peer's line that arrives meanwhile is still found", async ({ world, session }) => {
    const { ann, bob } = await start({ world, session });

    const { committing } = await holdCommit(world, bob);
    await ann.touch('tax', 9, 'ANNS');
    world.put('../go', '');

    expect((await committing).told).toContain('blocked [sweep]');
    expect(await world.isCommitted('ANNS')).toBe(false);
  });

  test("the shim judges a `git add` again if a peer's line has come into its file", async ({ world, session }) => {
    const { ann, bob } = await start({ world, session });

    const { committing } = await holdCommit(world, bob, 'git add src/tax.js');
    await ann.touch('tax', 9, 'ANNS');
    world.put('../go', '');

    expect((await committing).told).toContain('blocked [sweep]');
    expect(await world.must('git diff --cached')).toBe('');
  });

  test('another session cannot use it', async ({ world, session }) => {
    const { ann, bob } = await start({ world, session });

    const { committing } = await holdCommit(world, bob);
    const { told } = await ann.sh('git commit -qam Mine');
    world.put('../go', '');

    expect(told).toContain('blocked [sweep]');
    expect(await committing).toMatchObject({ status: 0, told: '' });
  });

  test('pre-commit still runs first where the repository has hooks of its own', async ({ world, session }) => {
    world.put('.git/hooks/commit-msg', '#!/bin/sh\n', 0o755);
    const { bob } = await start({ world, session });

    expect(await laterGates(world, bob, COMMIT)).toEqual({ told: '', gates: ['pre-commit'] });
  });
});
