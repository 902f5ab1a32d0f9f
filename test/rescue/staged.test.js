// Versions that exist only in the index.
import { expect, test } from '../support/test.js';
import { look, shown } from './looking.js';

const set = (line, mark) => `sed -i '${line}s/= .*/= "${mark}";/' src/cart.js`;
/** Without the shim, so that no gate has seen the version before the command under test. */
const ONLY_STAGED = `PATH=\${PATH#*:}; ${set(3, 'STAGED')}; git add src/cart.js; git show HEAD:src/cart.js > src/cart.js`;

for (const command of [
  'git reset -q',
  'git reset -q --hard',
  'git restore --staged src/cart.js',
  'git checkout -q HEAD -- src/cart.js',
  'git -C src add cart.js',
  'git rm -qf --cached src/cart.js',
])
  test(`a version that only the index held comes back after ${command}`, async ({ world }) => {
    await world.guard('shim');
    await world.must(ONLY_STAGED);
    await world.must(`${command}; git gc -q --prune=now`);

    await world.must('elbowroom restore src/cart.js');

    expect(world.text('src/cart.js')).toContain('cart3 = "STAGED";');
  });

test('a reset that took both the staged version and the one on disk is undone by one restore', async ({ world }) => {
  await world.guard('shim');
  await world.must(`${ONLY_STAGED}; ${set(12, 'UNSTAGED')}`);
  await world.must('git reset -q --hard');

  const result = await world.sh('elbowroom restore src/cart.js');

  expect(shown(world, result)).toMatchInlineSnapshot(`
    "exit 0
    Restored src/cart.js from snapshot <snapshot>, saved <age>.
    Restored src/cart.js from snapshot <snapshot>, saved from the index <age>, merged with the work done since.
    "
  `);
  expect(world.text('src/cart.js')).toMatch(/"STAGED"[^]*"UNSTAGED"/);
  expect(await world.must('git diff --cached')).toBe('');
});

test('staging a file again after a further edit loses nothing', async ({ world }) => {
  await world.guard('git');
  await world.must(`${set(3, 'DRAFT')}; git add src/cart.js; ${set(3, 'FINAL')}`);
  await look(world);
  const states = async () => (await world.json('snapshots')).filter(({ staged }) => staged).map(({ state }) => state);
  expect(await states()).toEqual(['current']);

  await world.must('git add src/cart.js');

  expect(await states()).toEqual(['superseded']);
});

test("a staged version comes back through the file's filter", async ({ world }) => {
  await world.must(`git config filter.rot.clean 'tr a-z n-za-m'; git config filter.rot.smudge 'tr a-z n-za-m'
    echo '*.secret filter=rot' > .git/info/attributes`);
  await world.guard('git');
  await world.must('echo plain words > key.secret; git add key.secret; rm key.secret');
  await look(world);
  await world.must('git reset -q');

  await world.must('elbowroom restore key.secret');

  expect(world.text('key.secret')).toBe('plain words\n');
});
