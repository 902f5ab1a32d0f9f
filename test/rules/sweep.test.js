import { annAndBob, expectQuiet, followAdvice } from '../support/collision.js';
import { expect, test } from '../support/test.js';

test('the whole message of a blocked commit', async ({ world, session }) => {
  await world.guard();
  const [ann, bob] = [await session('claude-code', { title: 'Round the total' }), await session('pi')];
  await ann.touch('cart', 3, 'ANNS');
  await bob.touch('tax', 3, 'BOBS');

  const result = await bob.sh("git commit -am 'Change the tax'");

  expect(world.shown(result)).toMatchInlineSnapshot(`
    "exit 1
    elbowroom: blocked [sweep]: this commit takes work that another session has not finished.
      src/cart.js:3  claude-code <claude-code> "Round the total", busy, written <age>
    Commit everything but that:
      $ elbowroom commit -m 'Change the tax'
    If that will not do, ask your user, who can run \`elbowroom allow <id>\`.
    "
  `);
  expect(result.stdout).toBe('');
});

test.for([
  ['git', 'git commit -am Tax'],
  ['git', 'git commit --no-verify -am Tax'],
  ['git', 'cd src && git commit -m Tax -- cart.js tax.js'],
  ['git', 'git -c alias.save="commit -a" save -m Tax'],
  ['git', `git commit -am "-it's \\"odd\\"\n\n\\$(touch owned)"`],
  ['shim', 'git add -A && git commit -m Tax'],
  ['hooks', 'git add . && git commit -m Tax'],
  ['hooks', 'for f in src/*.js; do git add "$f"; done; git commit -m Tax'],
])(
  '%s gates stop `%s`, and the remedy commits only the caller’s lines',
  async ([setup, command], { world, session }) => {
    const { bob } = await annAndBob({ world, session }, setup);

    const { told } = await bob.sh(command);

    expect(told).toContain('blocked [sweep]');
    await followAdvice(world, bob, told);
    expect([await world.isCommitted('BOBS'), await world.isCommitted('ANNS')]).toEqual([true, false]);
    expect(await world.must('git log -1 --format=%B')).toMatch(/^Tax\n|^-it's "odd"\n\n\$\(touch owned\)/);
  },
);

test('a peer that stages while the pre-commit hook runs is still safe', async ({ world, session }) => {
  world.put('.git/hooks/pre-commit', '#!/bin/sh\nenv -u GIT_INDEX_FILE git add src/cart.js\n', 0o755);
  const { bob } = await annAndBob({ world, session }, 'git');

  expect((await bob.sh('git add src/tax.js && git commit -m Tax')).told).toContain('blocked [sweep]');
  expect(await world.isCommitted('ANNS')).toBe(false);
});

test('a peer’s deletion is swept like any other change', async ({ world, session }) => {
  const { ann, bob } = await annAndBob({ world, session }, 'git');
  await ann.sh('git restore src/cart.js && rm README.md');

  expect((await bob.sh('git commit -am Tax')).told).toContain('README.md:1 (removed)');
});

test('a staged line that its owner has changed again is still its owner’s', async ({ world, session }) => {
  const { ann, bob } = await annAndBob({ world, session }, 'git');
  await ann.sh('git add src/cart.js');
  await ann.edit('src/cart.js', "export const cart3 = 'ANNS';", 'let other;');

  expect((await bob.sh('git add src/tax.js && git commit -m Tax')).told).toContain('blocked [sweep]');
});

test('with nothing of its own to commit, the caller is told whom to ask', async ({ world, session }) => {
  const { bob } = await annAndBob({ world, session }, 'git');
  await bob.sh('git restore src/tax.js');

  const { told } = await bob.sh('git commit -am Tidy');

  expect(told).toContain('$ elbowroom send');
  await followAdvice(world, bob, told);
});

test('on timing alone it asks once', async ({ world, session }) => {
  world.put('../generate.sh', 'echo MADE > made.txt\n');
  await world.guard('hooks');
  const [ann, bob] = [await session('pi'), await session('claude-code')];
  await ann.sh('sh ../generate.sh');

  expect((await bob.sh('git add -A && git commit -m All')).told).toContain('Go on only if your user asked');
  const { told } = await bob.sh('git add -A && git commit -m All');

  expect(told.match(/elbowroom: \w+/g)).toEqual(['elbowroom: warning']);
  expect(await world.isCommitted('MADE')).toBe(true);
});

test('either author may commit a shared line', async ({ world, session }) => {
  const { bob } = await annAndBob({ world, session }, 'git');
  await bob.edit('src/cart.js', 'ANNS', 'OURS');

  await expectQuiet(bob.sh('git commit -am Both'));
});

test('a lock file is nobody’s', async ({ world, session }) => {
  const { ann, bob } = await annAndBob({ world, session }, 'shim');
  await ann.write('package-lock.json', '{}\n');

  await expectQuiet(bob.sh('git add package-lock.json src/tax.js && git commit -m Tax'));
});

test('merging what a peer committed in this same checkout is no sweep', async ({ world, session }) => {
  const { ann, bob } = await annAndBob({ world, session }, 'git');
  await ann.sh('git commit -qm Cart src/cart.js');
  await bob.sh('git commit -qm Tax src/tax.js');
  await world.must('elbowroom status && git switch -q release');

  await expectQuiet(bob.sh('git merge --no-commit main && git commit --no-edit'));
});

test('what a peer has taken back with a soft reset is its own again', async ({ world, session }) => {
  const { ann, bob } = await annAndBob({ world, session }, 'git');
  await ann.sh('git commit -qm Cart src/cart.js && elbowroom status && touch src/cart.js && elbowroom status');
  await ann.sh('git reset --soft HEAD~1');

  expect((await bob.sh('git commit -am Tax')).told).toMatch(/blocked \[sweep\].*\n +src\/cart\.js:3/);
});

test('formatting a peer’s lines does not make them the formatter’s', async ({ world, session }) => {
  const { bob } = await annAndBob({ world, session }, 'git');
  await bob.sh(`sed -i "s/'/\\"/g; s/;$//" src/*.js`);

  await followAdvice(world, bob, (await bob.sh('git commit -am Format')).told);
});

test('a peer’s rename is left whole for the peer to commit', async ({ world, session }) => {
  const { ann, bob } = await annAndBob({ world, session }, 'git');
  await ann.sh('git mv src/cart.js src/basket.js');

  await followAdvice(world, bob, (await bob.sh('git commit -am Tax')).told, 'src/basket.js');

  await expectQuiet(ann.sh('git commit -am Rename'));
  expect(await world.must('git show --format= --name-status')).toMatch(/^R\d+\tsrc\/cart.js\tsrc\/basket.js\n$/);
});
