import { annAndBob, expectQuiet } from '../support/collision.js';
import { expect, test } from '../support/test.js';

const changedLines = (diff) => diff.split('\n').filter((line) => /^\+[^+]/.test(line));

test('it splits a shared file, leaves the disk alone, and lists what it left out', async ({ world, session }) => {
  const { ann, bob } = await annAndBob({ world, session }, 'git');
  await bob.touch('cart', 4, 'BOBS');
  await bob.write('new.txt', 'new\n');
  const disk = world.text('src/cart.js');

  const { stdout } = await bob.sh('elbowroom commit -m Tax -m Because');

  expect(stdout).toMatch(
    /^Committed \w{7} on main, 3 files:\n {2}new.txt\n {2}src\/cart.js\n {2}src\/tax.js\nLeft out:\n {2}src\/cart.js:3 {2}pi \S+\n$/,
  );
  expect(world.text('src/cart.js')).toBe(disk);
  expect(await world.must('git log -1 --format=%B && git status --porcelain')).toBe(
    'Tax\n\nBecause\n\n M src/cart.js\n',
  );
  await expectQuiet(ann.sh('git commit -am Cart'));
  expect(changedLines(await world.must('git show'))).toEqual(["+export const cart3 = 'ANNS';"]);
});

test('what a peer staged stays staged, and what it did not stays unstaged', async ({ world, session }) => {
  const { ann, bob } = await annAndBob({ world, session }, 'git');
  await ann.sh('git add src/cart.js');
  await ann.touch('cart', 9, 'LATER');
  await bob.touch('cart', 4, 'BOBS');

  await expectQuiet(bob.sh('elbowroom commit -m Tax'));

  expect(changedLines(await world.must('git diff --cached'))).toEqual(["+export const cart3 = 'ANNS';"]);
  expect(changedLines(await world.must('git diff'))).toEqual(["+export const cart9 = 'LATER';"]);
});

test('it runs the repository’s hooks, keeps their fixes, and drops peers’ lines that they add back', async ({
  world,
  session,
}) => {
  world.put('.git/hooks/pre-commit', '#!/bin/sh\necho "// linted" >> src/tax.js && git add -A\n', 0o755);
  world.put('.git/hooks/commit-msg', '#!/bin/sh\necho "Checked: yes" >> "$1"\n', 0o755);
  world.put('.git/hooks/post-commit', '#!/bin/sh\ntouch ../after\n', 0o755);
  const { bob } = await annAndBob({ world, session }, 'git');

  await expectQuiet(bob.sh('elbowroom commit -m Tax'));

  expect([await world.isCommitted('linted'), await world.isCommitted('ANNS')]).toEqual([true, false]);
  expect(await world.must('test -e ../after && git log -1 --format=%B')).toContain('Checked: yes');
  expect(await world.must('git status --porcelain')).toBe(' M src/cart.js\n');
});

test('a failing hook commits nothing', async ({ world, session }) => {
  world.put('.git/hooks/pre-commit', '#!/bin/sh\necho "lint failed"; exit 1\n', 0o755);
  const { bob } = await annAndBob({ world, session }, 'git');

  const { status, told } = await bob.sh('elbowroom commit -m Tax');

  expect([status, await world.isCommitted('BOBS')]).toEqual([1, false]);
  expect(told).toContain('lint failed');
});

test('a commit that a peer makes during the hooks is not undone', async ({ world, session }) => {
  world.put(
    '.git/hooks/pre-commit',
    '#!/bin/sh\nmkdir ../linting 2>/dev/null || exit 0\nuntil [ -e ../done ]; do sleep 0.05; done\n',
    0o755,
  );
  const { ann, bob } = await annAndBob({ world, session }, 'git');
  const committing = bob.sh('elbowroom commit -m Tax');
  await expect.poll(async () => (await world.sh('test -e ../linting')).status).toBe(0);
  await ann.sh('git commit -qm Cart src/cart.js && touch ../done');

  await expectQuiet(committing);

  expect(await world.must('git log -2 --format=%s && git status --porcelain')).toBe('Tax\nCart\n');
});

test('line ends, a missing last newline and bytes that are not UTF-8 are kept', async ({ world, session }) => {
  world.put('odd.txt', Buffer.from('caf\xe9\r\ntwo\r\nthree\r\nlast', 'latin1'));
  await world.must('git add -A && git commit -qm Odd');
  const { ann, bob } = await annAndBob({ world, session }, 'git');
  await ann.sh('sed -i s/two/ANNS/ odd.txt');
  await bob.sh('sed -i s/last/BOBS/ odd.txt');

  await expectQuiet(bob.sh('elbowroom commit -m Odd odd.txt'));

  await world.must(String.raw`git show HEAD:odd.txt | cmp - <(printf 'caf\xe9\r\ntwo\r\nthree\r\nBOBS')`);
  expect(await world.must('git status --porcelain')).toContain('src/tax.js');
});

test('it makes the first commit of an empty repository', async ({ world, session }) => {
  await world.must('git checkout -q --orphan fresh && git rm -rqf .');
  await world.guard();
  const [ann, bob] = [await session('pi'), await session('claude-code')];
  await ann.write('a.txt', 'ANNS\n');
  await bob.write('b.txt', 'BOBS\n');

  expect((await bob.sh('git add -A && git commit -m First')).told).toContain('blocked [sweep]');
  await expectQuiet(bob.sh('echo First | elbowroom commit -F -'));

  expect(await world.must('git ls-tree --name-only HEAD')).toBe('b.txt\n');
});

test('a dry run commits nothing', async ({ world, session }) => {
  const { bob } = await annAndBob({ world, session }, 'git');

  expect((await bob.sh('elbowroom commit --dry-run')).stdout).toContain(
    'Would commit, 1 file:\n  src/tax.js\nLeft out:',
  );
  expect(await world.isCommitted('BOBS')).toBe(false);
});

test.for([
  ['git merge --no-ff --no-commit release', 'elbowroom commit -m X', 1, 'a merge is in progress'],
  ['true', 'elbowroom commit', 2, 'needs a message'],
  ['true', 'elbowroom commit -m X missing.js', 2, 'missing.js matches no file'],
  ['true', 'elbowroom commit -m X', 1, 'nothing of yours to commit'],
])('after `%s`, `%s` exits %i', async ([prepare, command, status, words], { world }) => {
  await world.must(prepare);

  expect(await world.sh(command)).toMatchObject({ status, told: expect.stringContaining(words) });
});

test("a rename or a deletion of a file that a peer has edited is committed with HEAD's lines", async ({
  world,
  session,
}) => {
  const { ann, bob } = await annAndBob({ world, session }, 'git');
  await ann.edit('.gitignore', 'dist/\n', '');
  await bob.sh('git mv src/cart.js src/basket.js && rm .gitignore');

  await expectQuiet(bob.sh('elbowroom commit -m Rename'));

  expect(await world.must('git show --format= --name-status -- . :!src/tax.js')).toBe(
    'D\t.gitignore\nR100\tsrc/cart.js\tsrc/basket.js\n',
  );
  await expectQuiet(ann.sh('elbowroom commit -m Cart'));
  expect(changedLines(await world.must('git show'))).toEqual(["+export const cart3 = 'ANNS';"]);
  expect(await world.must('git status --porcelain')).toBe('');
});
