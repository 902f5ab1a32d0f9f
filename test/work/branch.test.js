import { annAndBob, expectQuiet } from '../support/collision.js';
import { expect, test } from '../support/test.js';
import { marksIn, stateOf } from './checkout.js';

test('a second commit --branch adds what is new, however the earlier lines were revised', async ({
  world,
  session,
}) => {
  const { ann, bob } = await annAndBob({ world, session }, 'git');
  await bob.touch('cart', 4, 'BOBS');
  await bob.touch('cart', 15, 'UNDONE');
  await bob.write('new.txt', 'first\ndraft\n');
  await bob.sh(String.raw`printf '\0one' > logo.bin; sed -i s/USD/EUR/ src/config.js`);
  await world.must('echo one >> README.md');
  expect(world.shown(await bob.sh('elbowroom commit --branch vat -m One'))).toMatchInlineSnapshot(`
    "exit 0
    Committed <hash> on vat, 6 files:
      README.md
      logo.bin
      new.txt
      src/cart.js
      src/config.js
      src/tax.js
    Left out:
      src/cart.js:3  pi <pi>
    "
  `);
  expect(world.shown(await bob.sh('elbowroom commit --branch vat -m Again'))).toMatchInlineSnapshot(`
    "exit 1
    There is nothing of yours to commit.
    Left out:
      src/cart.js:3  pi <pi>
    "
  `);
  await bob.edit('src/cart.js', "'BOBS'", "'MORE'");
  await bob.edit('src/cart.js', "'UNDONE'", '15');
  await bob.write('new.txt', 'second\n');
  await bob.sh(String.raw`printf '\0two' > logo.bin; sed -i s/EUR/GBP/ src/config.js`);
  await world.must(String.raw`echo two >> README.md; sed -i "s/'/\"/g" src/tax.js`);

  await expectQuiet(bob.sh('elbowroom commit --branch vat -m Two'));

  expect((await ann.sh('git commit -am All')).told).toContain('blocked [sweep]');
  await expectQuiet(bob.sh('elbowroom commit -m Both'));
  expect(await world.must('git diff main vat; git log --format=%s vat')).toBe('Two\nOne\nStart the shop\n');
});

test('commit --branch builds on a branch that exists, and keeps what was discarded since', async ({
  world,
  session,
}) => {
  const { bob } = await annAndBob({ world, session }, 'git');
  await expectQuiet(bob.sh('elbowroom commit --branch release -m Tax && elbowroom discard'));
  await bob.touch('tax', 9, 'MORE');

  await expectQuiet(bob.sh('elbowroom commit --branch release -m More'));

  expect(await world.must('git log --format=%s release')).toBe('More\nTax\nMark the release\nStart the shop\n');
  expect(await marksIn(world, 'git diff main release')).toBe('BOBS MORE');
});

test('a branch that conflicts, is checked out or has a bad name is refused', async ({ world, session }) => {
  await world.must('git worktree add -qb busy ../busy');
  const { bob } = await annAndBob({ world, session }, 'git');
  await bob.write('README.md', '# Shop\nBOBS\n');
  const before = await stateOf(world);

  const told = await bob.sh(`for branch in release busy 'a..b' release/next; do
    elbowroom commit --branch $branch -m Tax; elbowroom move $branch; done 2>&1
    elbowroom move main 2>&1; elbowroom move release --from main 2>&1; elbowroom move vat --from nowhere 2>&1`);

  expect(world.shown(told)).toMatchInlineSnapshot(`
    "exit 2
    elbowroom: error: these files conflict with release, so nothing was changed.
      README.md
    To resolve it with git and disturb nobody, go to a worktree of your own: \`elbowroom move <new branch>\`.
    elbowroom: error: these files conflict with release, so nothing was changed.
      README.md
    To resolve it with git and disturb nobody, go to a worktree of your own: \`elbowroom move <new branch>\`.
    elbowroom: error: busy is checked out in <world>/busy.
    Name another branch, or work there.
    elbowroom: error: busy is checked out in <world>/busy.
    Name another branch, or work there.
    elbowroom: error: "a..b" is not a valid branch name.
    elbowroom: error: "a..b" is not a valid branch name.
    elbowroom: error: git update-ref failed:
      prepare: cannot lock ref 'refs/heads/release/next': 'refs/heads/release' exists; cannot create 'refs/heads/release/next'
    elbowroom: error: git worktree failed:
      cannot lock ref 'refs/heads/release/next': 'refs/heads/release' exists; cannot create 'refs/heads/release/next'
    elbowroom: error: main is checked out in <world>/shop.
    Name another branch, or work there.
    elbowroom: error: release exists already, and --from is for a new branch.
    elbowroom: error: "nowhere" names no commit.
    "
  `);
  expect(await stateOf(world)).toBe(before);
});

test("move carries the lines to a new worktree, where they are still their author's", async ({ world, session }) => {
  const { ann, bob } = await annAndBob({ world, session }, 'git');
  await bob.touch('cart', 4, 'BOBS');
  await bob.sh('git add src/tax.js');

  const moved = await bob.sh('elbowroom move feature/vat --from release');

  expect(world.shown(moved)).toMatchInlineSnapshot(`
    "exit 0
    Moved to feature/vat in <world>/shop-feature-vat, 2 files:
      src/cart.js
      src/tax.js
    Go on working there:
      $ cd <world>/shop-feature-vat
    "
  `);
  const there = /\$ cd (.*)/.exec(moved.stdout)[1];
  expect(await world.must('git status --porcelain')).toBe(' M src/cart.js\n');
  expect((await ann.sh(`git -C ${there} commit -am All`)).told).toContain('blocked [sweep]');
  await expectQuiet(bob.sh(`cd ${there}/src && elbowroom commit -m Tax`));
  expect(await world.must('git log --format=%s feature/vat')).toBe('Tax\nMark the release\nStart the shop\n');
  expect(await marksIn(world, 'git show feature/vat')).toBe('BOBS BOBS');
  await expectQuiet(ann.sh('git commit -qam Cart'));
});

test('move goes to a branch that exists, with only the paths that it is given', async ({ world, session }) => {
  const { bob } = await annAndBob({ world, session }, 'git');
  await bob.touch('cart', 4, 'MORE');
  await bob.sh('elbowroom commit --branch release -m Tax src/tax.js');

  const { worktree } = JSON.parse((await bob.sh('elbowroom move release src/tax.js --json')).stdout);

  expect(await world.must(`git -C ${worktree} status --porcelain -b`)).toBe('## release\n');
  expect(await marksIn(world, 'git diff')).toBe('ANNS MORE');
});

test('a move that cannot make its worktree leaves no branch behind', async ({ world, session }) => {
  const { bob } = await annAndBob({ world, session }, 'git');
  world.put('.git/worktrees', '');

  expect((await bob.sh('elbowroom move vat')).status).toBe(1);

  expect(await world.must("git branch --format='%(refname:short)'")).toBe('main\nrelease\n');
  expect(world.text('src/tax.js')).toContain('BOBS');
});
