import { annAndBob, expectQuiet } from '../support/collision.js';
import { expect, test } from '../support/test.js';
import { marksIn, stateOf } from './checkout.js';

/** The remote gets one commit, made by this shell text. */
const pushFromAfar = (world, change) =>
  world.must(`git clone -q --bare . ../origin.git; git remote add origin ../origin.git; git fetch -q; git branch -qu origin/main
    git clone -q ../origin.git ../afar; cd ../afar; ${change}; git add -A; git commit -qm 'From afar'; git push -q`);

const IN_CART = "sed -i 's/= 18;/= AFAR;/' src/cart.js";

test('a fast-forward keeps uncommitted lines, staged or not, and their owners', async ({ world, session }) => {
  await pushFromAfar(world, `${IN_CART}; git mv README.md docs.md; chmod +x src/tax.js`);
  world.put('.git/hooks/post-merge', '#!/bin/sh\ngit diff --name-only ORIG_HEAD HEAD > ../merged\n', 0o755);
  const { ann, bob } = await annAndBob({ world, session }, 'git');
  await ann.sh('git add src/cart.js');
  await bob.touch('cart', 17, 'BOBS');
  const before = await stateOf(world);
  expect(world.shown(await bob.sh('elbowroom pull --dry-run'))).toMatchInlineSnapshot(`
    "exit 0
    Would fast-forward to origin/main, 4 files:
      README.md
      docs.md
      src/cart.js
      src/tax.js
    Uncommitted lines are kept in:
      src/cart.js
      src/tax.js
    "
  `);
  expect(await stateOf(world)).toBe(before);

  expect(world.shown(await bob.sh('cd src && elbowroom pull && elbowroom pull'))).toMatchInlineSnapshot(`
    "exit 0
    Fast-forwarded to origin/main, 4 files:
      README.md
      docs.md
      src/cart.js
      src/tax.js
    Uncommitted lines are kept in:
      src/cart.js
      src/tax.js
    Already up to date with origin/main.
    "
  `);

  expect(await marksIn(world, 'cat src/cart.js; git diff --cached -U0')).toBe('ANNS BOBS AFAR ANNS');
  expect(await world.must('test -x src/tax.js; git status --porcelain -b')).toBe(
    '## main...origin/main\nMM src/cart.js\n M src/tax.js\n',
  );
  expect(world.text('../merged')).toContain('docs.md');
  await expectQuiet(bob.sh('elbowroom commit -m Tax'));
  expect(await marksIn(world, 'git show -U0')).toBe('BOBS BOBS');
});

test.for([
  ['', "Merge branch 'main' of ../origin\nTax\n"],
  ['--rebase origin main', 'Tax\nFrom afar\n'],
])('diverged branches are joined by `pull %s`', async ([flags, subjects], { world, session }) => {
  await pushFromAfar(world, IN_CART);
  const { ann, bob } = await annAndBob({ world, session }, 'git');
  await bob.sh('elbowroom commit -m Tax');
  expect((await bob.sh('elbowroom pull --ff-only')).told).toContain('the branches have diverged');

  await expectQuiet(bob.sh(`elbowroom pull ${flags}`));

  expect(await world.must('git log --first-parent -2 --format=%s')).toBe(subjects);
  expect(await marksIn(world, 'git show HEAD:src/cart.js HEAD:src/tax.js; git diff HEAD')).toBe('AFAR BOBS ANNS');
  expect((await bob.sh('git commit -am All')).told).toContain('blocked [sweep]');
  expect((await ann.sh('elbowroom commit --amend --no-edit')).told).toContain('blocked [rewrite]');
});

test('a conflict changes nothing, and names the file and whose lines are in the way', async ({ world, session }) => {
  await pushFromAfar(
    world,
    `sed -i 's/= 3;/= AFAR;/' src/*.js; echo AFAR > new.txt; rm src/config.js; mkdir lib; echo AFAR > lib/a`,
  );
  const { ann, bob } = await annAndBob({ world, session }, 'git');
  await ann.write('new.txt', 'ANNS\n');
  await ann.write('lib', 'ANNS\n');
  await ann.edit('src/config.js', 'USD', 'ANNS');
  const pull = async () => {
    const before = await stateOf(world);
    const result = await bob.sh('elbowroom pull --rebase');
    expect(await stateOf(world)).toBe(before);
    return world.shown(result);
  };

  expect(await pull()).toMatchInlineSnapshot(`
    "exit 1
    elbowroom: error: these files conflict with origin/main, so nothing was changed.
      src/cart.js  uncommitted, pi <pi>
      src/config.js  uncommitted, pi <pi>
      src/tax.js  uncommitted, claude-code <claude-code>
      lib  uncommitted, pi <pi>
      new.txt  uncommitted, pi <pi>
    Whoever wrote those lines can commit them, or take them to a worktree with \`elbowroom move <branch>\`.
    "
  `);
  await bob.sh('elbowroom commit -m Tax');
  expect(await pull()).toMatchInlineSnapshot(`
    "exit 1
    elbowroom: error: these files conflict with origin/main, so nothing was changed.
      src/tax.js
    To resolve it with git and disturb nobody, go to a worktree of your own: \`elbowroom move <new branch>\`.
    "
  `);
});

test('without an upstream it says what to name, and a local branch will do', async ({ world }) => {
  const told = await world.sh('(elbowroom pull; elbowroom pull nowhere main; elbowroom pull . release --json) 2>&1');

  expect(world.shown(told)).toMatchInlineSnapshot(`
    "exit 0
    elbowroom: error: there is no upstream branch to pull from.
    Name one: \`elbowroom pull <remote> <branch>\`.
    elbowroom: error: the fetch failed, so nothing was changed.
      'nowhere' does not appear to be a git repository
      fatal: Could not read from remote repository.
      Please make sure you have the correct access rights
      and the repository exists.
    If a sandbox keeps you off the network, ask for escalated permissions and run the command again.
    {
      "how": "fast-forward",
      "upstream": "release",
      "commit": "<hash>",
      "files": [
        "<world>/shop/README.md"
      ],
      "merged": []
    }
    "
  `);
});

test('it pulls into a branch that has no commit yet', async ({ world }) => {
  await world.must('git init -qb main ../fresh && echo mine > ../fresh/notes.txt');

  await expectQuiet(world.sh('elbowroom pull ../shop main', { cwd: '../fresh' }));

  expect(await world.must('git log --format=%s; git status --porcelain', { cwd: '../fresh' })).toBe(
    'Start the shop\n?? notes.txt\n',
  );
});
