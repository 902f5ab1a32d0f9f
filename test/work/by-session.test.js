import { basename } from 'node:path';
import { annAndBob, expectQuiet } from '../support/collision.js';
import { expect, test } from '../support/test.js';
import { marksIn, stateOf } from './checkout.js';

test('a person reviews, commits and discards by session, also after it has ended', async ({ world, session }) => {
  const { ann, bob } = await annAndBob({ world, session }, 'git');
  await bob.touch('cart', 4, 'BOBS');
  await Promise.all([ann.exit(), bob.exit()]);
  await world.must("sed -i 's/= 15;/= MORE;/' src/cart.js");

  const told =
    await world.sh(`elbowroom diff --session ${ann.id.slice(0, -4)} && elbowroom commit --session ${ann.id} -m Cart &&
    elbowroom discard --session ${bob.id.slice(0, 8)} && elbowroom discard --session ${bob.id}`);

  expect(world.shown(told)).toMatchInlineSnapshot(`
    "exit 0
    diff --git a/src/cart.js b/src/cart.js
    index <hash>..<hash> 100644
    --- a/src/cart.js
    +++ b/src/cart.js
    @@ -1,6 +1,6 @@
     export const cart1 = 1;
     export const cart2 = 2;
    -export const cart3 = 3;
    +export const cart3 = 'ANNS';
     export const cart4 = 4;
     export const cart5 = 5;
     export const cart6 = 6;
    Committed <hash> on main, 1 file:
      src/cart.js
    Left out:
      src/cart.js:4  claude-code <claude-code>
      src/cart.js:15  unowned
      src/tax.js:3  claude-code <claude-code>
    Discarded changes in 2 files:
      src/cart.js
      src/tax.js
    A snapshot was saved. To bring the changes back:
      $ elbowroom restore <world>/shop/src/cart.js <world>/shop/src/tax.js
    There is nothing of claude-code <claude-code>'s to discard.
    "
  `);
  expect(await marksIn(world, 'git show -U0; git diff -U0 HEAD')).toBe('ANNS MORE');
});

test("an unclear id gets the candidates, and an agent may only look at a peer's lines", async ({ world, session }) => {
  const { ann, bob } = await annAndBob({ world, session }, 'git');
  await session('opencode');
  await session('opencode');
  // The two were started at nearly the same time, so either may be listed first.
  const asPerson = async (command) => world.shown(await world.sh(command)).replaceAll('<opencode 2>', '<opencode>');
  const before = await stateOf(world);

  expect(await asPerson('(elbowroom discard; elbowroom diff --session zzz) 2>&1')).toMatchInlineSnapshot(`
    "exit 2
    elbowroom: error: \`elbowroom discard\` acts on one session's lines. Say whose with --session <id>.
    The sessions here are:
      opencode <opencode>, busy
      opencode <opencode>, busy
      claude-code <claude-code>, busy
      pi <pi>, busy
    elbowroom: error: no session has an id that starts with "zzz".
    The sessions here are:
      opencode <opencode>, busy
      opencode <opencode>, busy
      claude-code <claude-code>, busy
      pi <pi>, busy
    "
  `);
  expect(await asPerson('elbowroom discard --session ses_')).toMatchInlineSnapshot(`
    "exit 2
    elbowroom: error: "ses_" could mean 2 sessions. Give more of the id:
      opencode <opencode>, busy
      opencode <opencode>, busy
    "
  `);
  for (const command of ['add', 'commit -m All', 'discard', 'move vat'])
    expect((await bob.sh(`elbowroom ${command} --session ${ann.id}`)).told).toContain('only a person may');
  expect((await bob.sh(`elbowroom diff --session ${ann.id}`)).stdout).toContain("+export const cart3 = 'ANNS';");
  const dryRuns = ['add', 'commit', 'discard', 'move vat'].map(
    (one) => `elbowroom ${one} --dry-run --session ${bob.id}`,
  );
  expect(world.shown(await bob.sh(dryRuns.join(' && ')))).toMatchInlineSnapshot(`
    "exit 0
    Would stage 1 file:
      src/tax.js
    Left out:
      src/cart.js:3  pi <pi>
    Would commit, 1 file:
      src/tax.js
    Left out:
      src/cart.js:3  pi <pi>
    Would discard changes in 1 file:
      src/tax.js
    Would move to vat in <world>/shop-vat, 1 file:
      src/tax.js
    "
  `);
  expect(await stateOf(world)).toBe(before);
});

test('entangled work is refused with its file and its peer, and goes through once the peer has committed', async ({
  world,
  session,
}) => {
  world.put('package.json', '{\n  "dependencies": {\n    "chalk": "1"\n  }\n}\n');
  world.put('yarn.lock', 'chalk@1\nzod@3\n');
  await world.must('git add -A && git commit -qm Packages');
  await world.guard();
  const [ann, bob] = [await session('pi'), await session('claude-code')];
  await ann.edit('package.json', '"chalk": "1"', '"chalk": "1",\n    "dayjs": "1"');
  await bob.edit('package.json', '"dayjs": "1"', '"dayjs": "1",\n    "ky": "1"');
  await bob.sh('echo ky@1 >> yarn.lock');
  const before = await stateOf(world);

  expect(world.shown(await bob.sh('elbowroom commit -m Ky'))).toMatchInlineSnapshot(`
    "exit 1
    elbowroom: error: there is nothing to commit that is not entangled with other work, so nothing was changed.
      package.json:4-5  pi <pi>
      yarn.lock:3  pi <pi>
    That work has to be committed first. To ask for it:
      $ elbowroom send <pi> 'Please commit your part of package.json when it is ready.'
    "
  `);
  expect((await bob.sh('elbowroom commit -m Ky yarn.lock')).status).toBe(1);
  expect(world.shown(await ann.sh('elbowroom discard'))).toMatchInlineSnapshot(`
    "exit 1
    elbowroom: error: there is nothing to discard that is not entangled with other work, so nothing was changed.
      package.json:3  claude-code <claude-code>
    To undo your part, edit the file.
    "
  `);
  expect(await stateOf(world)).toBe(before);

  await expectQuiet(ann.sh('elbowroom commit -m Dayjs'));
  expect(JSON.parse(await world.must('git show HEAD:package.json')).dependencies).toEqual({ chalk: '1', dayjs: '1' });
  await expectQuiet(bob.sh('elbowroom commit -m Ky'));
  expect(await world.must('git status --porcelain')).toBe('');
});

test('a version that exists only in the index outlasts every command', async ({ world, session }) => {
  const { ann, bob } = await annAndBob({ world, session }, 'git');
  await ann.sh('git add src/cart.js && git restore --source=HEAD --worktree src/cart.js');

  for (const [line, command] of [
    [6, 'discard'],
    [9, 'commit -m Tax'],
    [12, 'add'],
    [15, 'move vat'],
  ]) {
    await bob.touch('cart', line, 'BOBS');
    await expectQuiet(bob.sh(`elbowroom ${command}`));
    expect(await marksIn(world, 'git show :src/cart.js'), command).toContain('ANNS');
  }

  expect(await marksIn(world, 'git show HEAD:src/cart.js :src/cart.js')).toBe('BOBS ANNS BOBS');
});

test("a lock file goes with the dependency that changed it, and not with a peer's script", async ({
  world,
  session,
}) => {
  world.put('package.json', '{\n  "scripts": { "build": "tsc" },\n  "dependencies": { "zod": "3" }\n}\n');
  world.put('yarn.lock', 'zod@3\n');
  await world.must('git add -A && git commit -qm Packages');
  const { ann, bob } = await annAndBob({ world, session }, 'git');
  await ann.edit('package.json', 'tsc', 'make');
  await bob.sh('sed -i s/3/4/ package.json yarn.lock');
  const files = async (result) => JSON.parse((await result).stdout).files.map((path) => basename(path));

  expect(await files(ann.sh('elbowroom commit --dry-run --json'))).toEqual(['package.json', 'cart.js']);
  expect(await files(world.sh(`elbowroom commit --session ${bob.id} -m Zod --json`))).toEqual([
    'package.json',
    'tax.js',
    'yarn.lock',
  ]);
});
