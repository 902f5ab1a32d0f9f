import { expect, test } from './support.js';

test.for([
  ['git worktree remove --force ../side', '../side', true],
  ['git worktree remove -f side', 'trees/side', true],
  ['git worktree remove ../side', '../side', false],
  ['git worktree move ../side ../moved', '../side', false],
  ['rm -rf ../side', '../side', true],
  ['rm -rf ../trees', '../trees/side', true],
  ['rm -rf trees', 'trees/side', true],
  ['rm -rf dist', 'dist/side', true],
  ['mv trees/side trees/moved', 'trees/side', true],
  ['git clean -ffd', 'trees/side', true],
  ['rm -rf .git/worktrees', '../side', false],
])('%s removes the worktree at %s', async ([command, root, discards], { shop }) => {
  await shop.must(`git worktree add -qb side ${root} && echo theirs >> ${root}/src/cart.js`);

  expect(shop.names(shop.parts(command, 'removesWorktrees'))).toEqual([root]);
  expect(shop.discarded(command)).toEqual(discards ? [`${root}/src/cart.js`] : []);
});

test('clean with one -f leaves a nested worktree', async ({ shop }) => {
  await shop.must('git worktree add -qb side trees/side && echo theirs >> trees/side/src/cart.js');

  expect(shop.footprints('git clean -fdx')).toEqual([]);
});

test('an index.lock belongs to its own worktree, and only counts if it is there', async ({ shop, world }) => {
  await shop.must('git worktree add -qb side ../side && touch .git/worktrees/side/index.lock');

  expect(shop.footprints('rm -f .git/worktrees/side/index.lock')).toMatchObject([
    { worktree: { root: world.path('../side') }, removesLock: world.path('.git/worktrees/side/index.lock') },
  ]);
  expect(shop.footprints('rm -f .git/index.lock')).toEqual([]);
});

test.for([
  ['git -C lib checkout .', true],
  ['git reset --hard --recurse-submodules', true],
  ['git -c submodule.recurse=true checkout -f', true],
  ['git restore --recurse-submodules lib', true],
  ['git submodule foreach git reset --hard', true],
  ["git submodule foreach --recursive 'git stash'", true],
  ['git submodule update --force', true],
  ['git submodule deinit -f lib', true],
  ['rm -rf lib', true],
  ['git reset --hard', false],
  ['git submodule update', false],
])('%s reaches into a submodule: %s', async ([command, reaches], { shop, world }) => {
  await shop.must(`git clone -q . ../lib && git -c protocol.file.allow=always submodule -q add ../lib lib
    git commit -qm Library && echo THEIRS >> lib/README.md`);
  expect(shop.discarded(command)).toEqual(reaches ? ['lib/README.md'] : []);

  await shop.must(command);

  expect(world.text('lib/README.md').includes('THEIRS')).toBe(!reaches);
});

test('a checkout is removed when its git folder is', async ({ shop, world }) => {
  await shop.must('git worktree add -qb side ../side && git clone -q . vendored && echo mine >> src/cart.js');

  for (const command of [`rm -rf ${world.root}`, 'rm -rf .git', 'rm -rf "$(dirname "$PWD")"']) {
    expect(shop.parts(command, 'removesCheckout'), command).toEqual([world.root]);
  }
  for (const command of ['rm -rf ../side vendored src .git/hooks', `mv ${world.root} ../renamed`]) {
    expect(shop.parts(command, 'removesCheckout'), command).toEqual([]);
  }
  expect(shop.discarded(`rm -rf ${world.root}`)).toEqual(['src/cart.js']);
});

test('a forced checkout resets a branch that another worktree holds', async ({ shop, world }) => {
  await shop.must('git worktree add -qb side ../side && git -C ../side commit -q --allow-empty -m Theirs');

  for (const command of ['git checkout -B side', 'git switch -C side main']) {
    expect(shop.dropped(command)).toEqual(['Theirs']);
    expect(shop.parts(command, 'resetsBranchOf')).toEqual([{ branch: 'side', root: world.path('../side') }]);
  }
  expect(shop.footprints('git checkout side')).toEqual([]);
  expect(shop.parts('git checkout -B other side', 'resetsBranchOf')).toEqual([]);
});
