import { resolve } from 'node:path';
import { recentLosses } from '../../src/alerts/lost-versions.ts';
import { worktreeAt } from '../../src/git/locate.ts';
import { expect, test } from '../support/test.js';
import { looked, notes, saved } from '../support/watching.js';
import { offered } from '../support/world.js';
import { inWorld, look, shown } from './looking.js';

const losses = (world) => notes(world, '[loss]');
const recent = (world) => inWorld(world, () => recentLosses(worktreeAt(world.root)));

/** Losses are reported in order, so once a later one is on the board, nothing earlier is still to come. */
async function expectNoLoss(world, session) {
  await looked(world);
  await (await session('pi')).write('canary.md', 'CANARY\n');
  await saved(world, 'CANARY');
  await world.must('rm canary.md');
  await expect.poll(() => losses(world).join()).toContain('canary.md');
  expect(losses(world).join()).not.toMatch(/src\/|plan\.md/);
}

test('a session is told once, with a command that works, and the board gets one note', async ({ world, session }) => {
  world.put('../home/.claude/settings.json', '{}');
  await world.guard('full');
  const ann = await session('claude-code', { title: 'Secret title' });
  await ann.touch('cart', 3, 'ANNS');
  await ann.write('docs/the plan.md', 'PLANNED\n');
  await saved(world, 'PLANNED');

  // One command takes both files, however slow the machine is.
  await world.must('git add docs && git reset -q --hard');
  await expect.poll(() => losses(world)).toHaveLength(1);
  await world.must('elbowroom watch stop; elbowroom watch start');

  const { told } = await ann.sh('ls');
  expect(told).toMatch(/elbowroom: warning \[loss\][^]*src\/cart\.js/);
  expect((await ann.sh('ls')).told).not.toContain('elbowroom');
  await ann.sh(offered(told)[0]);
  expect(world.text('src/cart.js') + world.text('docs/the plan.md')).toMatch(/ANNS[^]*PLANNED/);
  expect(losses(world)).toEqual([expect.stringContaining('docs/the plan.md')]);
  expect(losses(world)[0]).not.toMatch(/ANNS|Secret/);
});

test('the list says whose it was, and who destroyed it', async ({ world, session }) => {
  await world.guard('git');
  const [ann, bob] = [await session('claude-code'), await session('pi')];
  await ann.touch('cart', 3, 'ANNS');
  await look(world);
  await bob.sh('git checkout -- src/cart.js');
  await look(world);

  expect(losses(world)).toHaveLength(1);
  expect(await world.json('snapshots src/cart.js')).toMatchObject([
    { owners: [ann.id], state: 'lost', destroyed: { by: bob.id, command: 'git checkout -- src/cart.js' } },
  ]);
  expect(await world.must('elbowroom snapshots')).toMatch(/src\/cart\.js +claude-code \S+ +lost \S+ ago by pi /);
});

test('without a watcher, the gates save the work and tell of its loss', async ({ world, session }) => {
  world.put('../home/.claude/settings.json', '{}');
  await world.guard('hooks');
  const ann = await session('claude-code');
  await ann.touch('cart', 3, 'ANNS');
  await world.must('git commit -q --allow-empty -m Unrelated; git reset -q --hard');

  const told = (await ann.sh('touch other.txt')).told + (await ann.sh('ls')).told;

  expect(told).toContain('warning [loss]');
  await world.must(offered(told)[0]);
  expect(world.text('src/cart.js')).toContain('ANNS');
});

const HARMLESS = {
  'a commit by a person': ({ world }) => world.must('git commit -qam Done'),
  "one's own stash": ({ ann }) => ann.sh('git stash'),
  "one's own reset": ({ ann }) => ann.sh('git reset --hard'),
  "one's own rewording": ({ ann }) => ann.edit('src/cart.js', 'ANNS', 'BETTER'),
  'a formatter': ({ world }) => world.must(`sed -i "s/\\"/'/g; s/^/  /" src/cart.js`),
  "a person's change of a value": ({ world }) => world.must('sed -i s/ANNS/TUNED/ src/cart.js'),
  "a peer's lint fix": ({ world, bob }) => {
    world.put(
      '../bin/eslint',
      `#!/bin/sh\nsed -i "s/const cart3 = .ANNS./let cart3 = 'ANNS' as const/" src/cart.js\n`,
      0o755,
    );
    return bob.sh('../bin/eslint --fix src');
  },
  "a peer's edit of lines that it has read": async ({ bob }) => {
    await bob.read('src/cart.js');
    await bob.edit('src/cart.js', 'ANNS', 'BOBS');
  },
  'a rebase with --autostash': ({ world }) => world.must('git rebase -q --autostash release'),
};

for (const [name, act] of Object.entries(HARMLESS))
  test(`${name} is no loss`, async ({ world, session }) => {
    await world.guard('git');
    const [ann, bob] = [await session('claude-code'), await session('codex')];
    await ann.touch('cart', 3, 'ANNS');
    await look(world);

    await act({ world, ann, bob });
    await look(world);

    expect(losses(world)).toEqual([]);
    expect(recent(world)).toEqual([]);
  });

test('a recent loss comes with a command that works from any folder, and is listed until it is undone', async ({
  world,
  session,
}) => {
  await world.guard('git');
  const ann = await session('pi');
  await ann.touch('cart', 3, 'ANNS');
  await look(world);
  await world.must('git reset -q --hard');
  await look(world);

  const [loss, ...others] = recent(world);
  expect([loss, ...others]).toMatchObject([{ path: world.path('src/cart.js'), owners: [ann.id] }]);
  await world.must(loss.restore, { cwd: '../home' });

  expect(world.text('src/cart.js')).toContain('ANNS');
  expect(recent(world)).toEqual([]);
});

test("the user's notify program hears of a loss once", async ({ world, session }) => {
  await world.guard('git');
  world.put('../home/.config/elbowroom/config.json', JSON.stringify({ notify: ['sh', '-c', 'cat >> notified'] }));
  await (await session('pi')).touch('cart', 3, 'ANNS');
  await look(world);
  await world.must('git reset -q --hard');

  await look(world);
  await look(world);

  await expect.poll(() => world.text('../home/notified')).toBe(`${losses(world)[0]}\n`);
});

test('no restore is offered of lines that were written and destroyed between two looks', async ({ world, session }) => {
  await world.guard('git');
  const ann = await session('pi');
  await ann.touch('cart', 3, 'SAVED');
  await look(world);
  await ann.touch('cart', 9, 'UNSEEN');
  await world.must('sed -i "9s/= .*/= 9;/" src/cart.js');

  await look(world);

  expect(world.shown({ status: 0, told: losses(world).join() })).toMatchInlineSnapshot(`
    "exit 0
    elbowroom: note [loss]: uncommitted work is gone from <world>/shop.
      src/cart.js: 2 changes of pi <pi>, removed by a person or an unknown program; no snapshot has it"
  `);
});

test('work that goes with its worktree is reported', async ({ world, session }) => {
  await world.must('git worktree add -qb side ../side');
  await world.guard('watch');
  await (await session('pi', { cwd: world.path('../side') })).write('plan.md', 'ANNS\n');
  await looked(world, '../side');

  await world.must('git worktree remove --force ../side');

  await expect.poll(() => losses(world)).toEqual([expect.stringContaining('side/plan.md')]);
  await world.must('elbowroom restore ../side');
  expect(world.text('../side/plan.md')).toBe('ANNS\n');
});

/** Starts a commit whose real lint-staged task waits until it is given its exit status. */
async function commitUnderLintStaged(world, setup = 'watch') {
  world.put('../task.sh', 'echo yes >../began; until [ -s ../status ]; do sleep 0.05; done; exit $(cat ../status)\n');
  world.put('.lintstagedrc.json', '{"*.md": "sh ../task.sh"}');
  world.put('.git/hooks/pre-commit', `#!/bin/sh\nexec ${resolve('node_modules/.bin/lint-staged')}\n`, 0o755);
  await world.guard(setup);
  return async (committer = world) => {
    const commit = committer.sh('git commit -m Docs');
    await expect.poll(() => world.text('../began')).toBe('yes\n');
    return (status) => {
      world.put('../status', `${status}\n`);
      return commit;
    };
  };
}

test("a peer's edit that lint-staged rolls back can be restored", async ({ world, session }) => {
  const begin = await commitUnderLintStaged(world);
  const ann = await session('pi');
  await world.must('echo More >> README.md; git add README.md');
  const finish = await begin();
  await ann.touch('cart', 3, 'ANNS');
  await saved(world, 'ANNS');

  expect((await finish(1)).status).toBe(1);

  expect(world.text('src/cart.js')).not.toContain('ANNS');
  await expect.poll(() => losses(world)).toEqual([expect.stringContaining('src/cart.js')]);
  await world.must('elbowroom restore src/cart.js');
  expect(world.text('src/cart.js')).toContain('ANNS');
});

test('with no watcher, the loser to a failing lint-staged is told whose commit it was', async ({ world, session }) => {
  const begin = await commitUnderLintStaged(world, 'hooks');
  const [ann, bob] = [await session('claude-code'), await session('claude-code')];
  await bob.sh('echo More >> README.md; git add README.md');
  const finish = await begin(bob);
  await ann.touch('cart', 3, 'ANNS');

  await finish(1);
  await expect.poll(() => losses(world)).toHaveLength(1);

  const result = await ann.sh('true');
  expect(shown(world, result)).toMatchInlineSnapshot(`
    "exit 0
    elbowroom: warning [loss]: uncommitted work of yours is gone from the disk.
      src/cart.js  2 changes, removed while claude-code <claude-code 2> ran "git commit -m Docs"
    Unless your user meant to discard it, bring it back:
      $ elbowroom restore src/cart.js --from <snapshot>
    "
  `);
  await ann.sh(offered(result.told)[0]);
  expect(world.text('src/cart.js')).toContain('ANNS');
});

test('lines that lint-staged hides while its tasks run are no loss', async ({ world, session }) => {
  const begin = await commitUnderLintStaged(world);
  await world.must('echo More >> README.md; echo // more >> src/cart.js; git add README.md src/cart.js');
  await (await session('codex')).touch('cart', 3, 'ANNS');
  await saved(world, 'ANNS');
  const finish = await begin();
  expect(world.text('src/cart.js')).not.toContain('ANNS');
  for (let round = 0; round < 5; round++) await looked(world);

  expect((await finish(0)).status).toBe(0);

  await expectNoLoss(world, session);
});
