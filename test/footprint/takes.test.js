import { expect, test } from './support.js';

test.for([
  'git add -A',
  'git stage .',
  'git add -u',
  'cd docs && git add .',
  'cd docs && git add --al',
  "git add '*.md' src",
  "git add . ':(exclude)src'",
  'git add -N .',
  'git add -An',
  'git add',
  'git update-index --add loose.txt src/cart.js',
  'git update-index --assume-unchanged src/cart.js',
  'GIT_INDEX_FILE=../private git add -A',
])('%s stages exactly what its footprint says', async (command, { shop }) => {
  await shop.makeChanges();
  const before = await shop.filesShownBy('git diff --cached');
  const foreseen = shop.taken(command, 'stage');

  await shop.must(command);

  const after = await shop.filesShownBy('git diff --cached');
  expect(foreseen).toEqual(after.filter((file) => !before.includes(file)));
});

test.for([
  'git commit -m Text',
  'git commit -qam Text',
  'git commit -m -a',
  'git commit -ma',
  'git commit --all --no-all -m Text',
  'git commit -m Text src/cart.js',
  'git commit -im Text src/cart.js',
  'git commit --amend --no-edit',
  'git commit --amend --only -m Text',
  'git commit --dry-run -a',
  'git add loose.txt && git commit -m Text',
  'git add -N loose.txt && git commit -am Text',
  'git reset && git add src/cart.js && git commit -m Text',
  'git reset src/tax.js && git commit -m Text',
  'git restore --staged src/added.js && git commit -m Text',
  'git rm --cached src/added.js && git commit -am Text',
  'git stash && git stash pop && git commit -m Text',
  'git stash push -- src/cart.js && git commit -am Text',
  'export GIT_INDEX_FILE=../private; git read-tree HEAD && git add loose.txt && git commit -m Text',
])('%s commits exactly what its footprint says', async (command, { shop }) => {
  await shop.makeChanges();
  const foreseen = shop.taken(command, 'commit');

  await shop.must(command);

  expect(foreseen).toEqual(await shop.filesShownBy('git diff release HEAD'));
});

test('a plain commit takes the staged version, and -a the one on disk', async ({ shop }) => {
  await shop.must('echo one >> README.md && git add README.md && echo two >> README.md');
  const versionIn = (command) => shop.parts(command, 'takes')[0].files[0].version;

  expect(versionIn('git commit')).toEqual({ kind: 'blob', hash: (await shop.must('git rev-parse :README.md')).trim() });
  expect(versionIn('git commit -a')).toEqual({ kind: 'disk' });
});

test('a commit carries its paths for the offer', async ({ shop, world }) => {
  await shop.makeChanges();

  expect(shop.parts('cd src && git commit -m One --message=Two cart.js', 'takes')).toMatchObject([
    { paths: [world.path('src/cart.js')] },
  ]);
});

test('unknown paths are left to the commit hooks', async ({ shop }) => {
  await shop.makeChanges();

  expect(shop.footprints('git add $(cat list)')).toEqual([]);
  expect(shop.footprints('git reset -- $(cat list) && git commit -m Text')).toEqual([]);
});
