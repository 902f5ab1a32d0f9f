import { expect, test } from './support.js';

const TRACKED = ['src/added.js', 'src/cart.js', 'src/tax.js'];

test.for([
  'git reset --hard',
  'git -c color.ui=never --no-pager reset -q --har HEAD',
  'git reset release --hard',
  'git reset --soft --hard',
  'git reset --merge',
  'git -C src -C .. checkout .',
  'cd .. && git --git-dir shop/.git --work-tree=shop reset --hard',
  'cd .. && GIT_DIR=shop/.git GIT_WORK_TREE=shop git checkout -- src',
  'git checkout -f',
  'git checkout -qf release',
  'git checkout src/cart.js',
  'git checkout HEAD src',
  'git checkout release -- .',
  'git checkout --no-overlay HEAD -- src',
  'git switch --discard-changes release',
  'git switch -fc fresh release',
  'cd src && git restore cart.js tax.js',
  "git restore '*.js'",
  'cd docs && git restore :/',
  "git restore -SW . ':!src/cart.js'",
  "git restore ':(icase)SRC/CART.JS'",
  'git restore -sHEAD src',
  'git restore --sou release --worktree --staged src/tax.js',
  'echo src/cart.js > ../list && git restore --pathspec-from-file=../list',
  'git clean -f',
  'git clean -xdf',
  'git clean -fd -e loose.txt',
  'git clean -f docs',
  'cd docs && git clean -fd',
  'git -c clean.requireForce=false clean',
  'git stash',
  'git stash -um note',
  'git stash save -u two words',
  'git stash -k',
  'git stash push --staged',
  'git stash -- src/cart.js',
  'git stash push -u docs',
  'git rm -rf src',
  'git read-tree -u --reset HEAD',
  'git checkout-index -fa',
  'git diff | git apply -R',
  'git diff HEAD -- src/tax.js | git apply --reverse',
  'git diff --name-only | xargs git checkout --',
  'git checkout $(git diff --name-only)',
  'git reset && git checkout .',
  'git reset && git clean -fd',
  'git add loose.txt && git reset --hard',
  'git add loose.txt && git clean -fd',
  'git commit -m Staged && git reset --hard',
  'git stash push -- src/tax.js && git checkout .',
  'mkdir fresh && cd fresh && git reset --hard',
  'git init && git reset --hard',
  'rm -r docs src/cart.js dist',
  'mv docs ../elsewhere',
])('%s discards exactly what its footprint says', async (command, { shop }) => {
  await shop.makeChanges();
  const foreseen = shop.discarded(command);

  await shop.must(command);

  expect(foreseen).not.toEqual([]);
  expect(foreseen).toEqual(shop.lostFiles());
});

test.for([
  'git reset',
  'git reset --hard --soft',
  'git reset --keep',
  'git reset --hard -h',
  'git reset --hard no-such-commit',
  'git reset --hard -- src',
  'git checkout release',
  'git checkout',
  'git checkout --force --no-force release',
  'git restore --staged .',
  'git restore src/cart.js loose.txt',
  'git restore src/tax.js README.md',
  "git --literal-pathspecs restore '*.js'",
  "git restore ':(bogus)src'",
  'git restore ../outside',
  'git clean',
  'git clean -fdn',
  'git clean -fdX',
  'git stash list',
  'git stash create',
  'git rm src/cart.js',
  'git rm -rf --cached src',
  'git rm -nrf src',
  'git checkout-index -a',
  'git merge --abort',
  'git diff | git apply -R --check',
  'git add -A && git checkout .',
  'git commit -qam All && git reset --hard',
  'git clone -q . ../copy && cd ../copy && git reset --hard',
  'git clone -q . inner && git -C inner reset --hard',
  'git worktree add -b side trees/side && cd trees/side && git reset --hard && git clean -fd',
  'mkdir inner && cd inner && git init && git clean -fd && git stash -u',
  'rm -rf dist README.md',
  'rm docs',
])('%s discards nothing', async (command, { shop, world }) => {
  await shop.makeChanges();
  const foreseen = shop.discarded(command);

  await world.sh(command);

  expect(shop.lostFiles()).toEqual([]);
  expect(foreseen).toEqual([]);
});

test('unknown paths cover the whole tree, and an unknown branch covers nothing', async ({ shop }) => {
  await shop.makeChanges();

  expect(shop.discarded('git restore -SW -- "$(cat list)"')).toEqual(TRACKED);
  expect(shop.footprints('git checkout "$(git branch --show-current)"')).toEqual([]);
});

test('restoring from the index leaves the staged version', async ({ shop, world }) => {
  await shop.makeChanges();
  await shop.must('echo more >> src/tax.js');
  const hash = (await shop.must('git rev-parse :src/tax.js')).trim();

  expect(shop.parts('git restore src/tax.js', 'discards')).toEqual([
    { how: 'restore', files: [{ path: world.path('src/tax.js'), version: { kind: 'blob', hash } }] },
  ]);
});

test('a hard reset overwrites an untracked file that the commit has', async ({ shop, world }) => {
  await shop.must(
    'git switch -q release && echo theirs > loose.txt && git add . && git commit -qm Add && git switch -q -',
  );
  world.put('loose.txt', 'mine\n');

  expect(shop.discarded('git reset --hard release')).toEqual(['loose.txt']);
  expect(shop.discarded('git reset --hard')).toEqual([]);
});

test('a reversed patch leaves the lines that it does not name', async ({ shop, world }) => {
  await shop.must('sed -i 1iMINE src/cart.js && git diff > ../mine.patch && echo THEIRS >> src/cart.js');
  const [{ files }] = shop.parts('git apply -R ../mine.patch', 'discards');

  await shop.must('git apply -R ../mine.patch');

  expect(files).toEqual([
    { path: world.path('src/cart.js'), version: { kind: 'text', text: world.text('src/cart.js') } },
  ]);
});

test('an empty repository can still lose what is staged', async ({ shop }) => {
  await shop.must('git init -q ../empty && cd ../empty && mkdir .git/elbowroom && touch .git/elbowroom/guarded');
  await shop.must('cd ../empty && echo new > new && git add new');

  expect(shop.discarded('git -C ../empty reset --hard')).toEqual(['../empty/new']);
  expect(shop.footprints('git -C ../empty stash')).toEqual([]);
});

test('git commands in a repository that is not guarded have no footprint', async ({ shop }) => {
  await shop.makeChanges();
  await shop.must('rm .git/elbowroom/guarded');

  expect(shop.footprints('git reset --hard')).toEqual([]);
});
