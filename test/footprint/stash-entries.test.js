import { expect, test } from './support.js';

const TWO_ENTRIES = 'for name in older newer; do echo $name >> README.md; git stash -qm $name; done';

test.for([
  ['git stash pop', 'pop', ['newer']],
  ['git stash apply --index 1', 'apply', ['older']],
  ["git stash drop -q 'stash@{1}'", 'drop', ['older']],
  ['git stash branch rescue stash@{1}', 'branch', ['older']],
  ['git stash clear', 'clear', ['newer', 'older']],
  ['git update-ref -d refs/stash', 'clear', ['newer', 'older']],
  ['git reflog delete stash@{1}', 'drop', ['older']],
  ['git reflog expire --expire=now --all', 'clear', ['newer', 'older']],
  ['git stash drop && git stash drop', 'drop', ['newer', 'older']],
  // The tree is clean, so the first part makes no entry.
  ['git stash && git stash pop', 'pop', ['newer']],
  ['echo x >> src/tax.js && git stash && git stash drop 1', 'drop', ['newer']],
])('%s uses the entries that it names', async ([command, how, names], { shop }) => {
  await shop.must(TWO_ENTRIES);

  const used = shop.parts(command, 'stash');

  expect(used[0].how).toBe(how);
  expect(used.flatMap(({ entries }) => entries.map(({ subject }) => subject))).toEqual(
    names.map((n) => `On main: ${n}`),
  );
});

test('an entry named by hash is found with its position', async ({ shop }) => {
  const hash = (await shop.must(`${TWO_ENTRIES}; git rev-parse stash@{1}`)).trim();

  expect(shop.parts(`git stash apply ${hash.slice(0, 9)}`, 'stash')).toMatchObject([
    { entries: [{ hash, position: 1 }] },
  ]);
});

test('stash and pop in one command use an entry of their own', async ({ shop }) => {
  await shop.must(`${TWO_ENTRIES}; echo mine >> src/tax.js`);

  expect(shop.parts('git stash && npm test && git stash pop', 'stash')).toEqual([]);
});

test.for(['git reflog show stash', 'git reflog expire --all', 'git reflog expire --expire=now HEAD'])(
  '%s leaves the stash alone',
  async (command, { shop }) => {
    await shop.must(TWO_ENTRIES);

    expect(shop.parts(command, 'stash')).toEqual([]);
    expect(await shop.must(`${command} >/dev/null; git stash list | wc -l`)).toBe('2\n');
  },
);
