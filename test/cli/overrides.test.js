import { annAndBob, expectQuiet } from '../support/collision.js';
import { expect, test } from '../support/test.js';

test.for(['git', 'shim', 'hooks'])('with %s gates, allow clears one block once', async (setup, { world, session }) => {
  const { ann, bob } = await annAndBob({ world, session }, setup);
  const sweep = () => bob.sh('git add -A && git commit -m All');
  await sweep();

  expect(await world.must('elbowroom allow')).toContain('src/cart.js:3');
  await sweep();

  expect(await world.isCommitted('ANNS')).toBe(true);
  await ann.touch('cart', 9, 'LATER');
  expect((await sweep()).told).toContain('blocked [sweep]');
  expect((await world.json('log')).map(({ outcome }) => outcome)).toEqual(['blocked', 'allowed', 'blocked']);
});

test('allow shows the block that it clears, and log lists it', async ({ world, session }) => {
  const { bob } = await annAndBob({ world, session }, 'git');
  expect(world.shown(await world.sh('elbowroom allow'))).toMatchInlineSnapshot(`
    "exit 1
    elbowroom: error: there is no block to clear.
    \`elbowroom log\` lists past verdicts.
    "
  `);
  await bob.sh('git commit -am All');

  expect(world.shown(await world.sh('elbowroom allow'))).toMatchInlineSnapshot(`
    "exit 0
    The last block, <age>, stopped claude-code <claude-code> [sweep]: this commit takes work that another session has not finished.
      git commit -am All
      src/cart.js:3  pi <pi>
    It is cleared once, for the next hour. Tell the agent to run the command again.
    "
  `);
  await bob.sh('git commit -am All');
  expect(world.shown(await world.sh('elbowroom log'))).toMatchInlineSnapshot(`
    "exit 0
    <age>  allowed  sweep  claude-code <claude-code>  git commit -am All  src/cart.js:3
    <age>  blocked  sweep  claude-code <claude-code>  git commit -am All  src/cart.js:3
    "
  `);
});

test('an agent cannot allow, pause or release another session', async ({ world, session }) => {
  const { ann, bob } = await annAndBob({ world, session }, 'git');
  await bob.sh('git commit -am All');

  for (const [command, name] of [
    ['allow', 'allow'],
    ['pause', 'pause'],
    [`release ${ann.id}`, 'release <session>'],
  ]) {
    expect(await bob.sh(`elbowroom ${command}`)).toMatchObject({
      status: 1,
      stdout: '',
      stderr: `elbowroom: error: \`elbowroom ${name}\` is for a person, and this is a claude-code session.
Ask your user to run it in a terminal of their own.
`,
    });
  }
  expect((await bob.sh('git commit -am All')).told).toContain('blocked');
});

test('a pause turns the rules off until it is ended', async ({ world, session }) => {
  const { ann, bob } = await annAndBob({ world, session }, 'git');

  expect(world.shown(await world.sh('elbowroom pause 5'))).toMatchInlineSnapshot(`
    "exit 0
    Nothing is blocked in this repository for 5 minutes. Snapshots go on. \`elbowroom pause 0\` ends it.
    "
  `);

  await expectQuiet(bob.sh('git commit -am All'));

  expect(world.shown(await world.sh('elbowroom pause 0'))).toMatchInlineSnapshot(`
    "exit 0
    The guard is on again.
    "
  `);
  await ann.touch('cart', 9, 'LATER');
  expect((await bob.sh('git commit -am All')).told).toContain('blocked');
});

test('a released session’s work is unowned, and what it writes next is its own', async ({ world, session }) => {
  const { ann } = await annAndBob({ world, session }, 'git');

  expect(world.shown(await world.sh(`elbowroom release ${ann.id}`))).toMatchInlineSnapshot(`
    "exit 0
    Released pi <pi>: its claims have ended, and what it has written here is unowned.
    "
  `);
  await ann.touch('cart', 9, 'LATER');

  expect((await world.json('blame src/cart.js')).lines.map(({ owners }) => owners)).toEqual([
    [],
    [],
    [ann.id],
    [ann.id],
  ]);
  expect(world.shown(await world.sh('elbowroom blame src/cart.js'))).toMatchInlineSnapshot(`
    "exit 0
    unowned  <age>  3  - export const cart3 = 3;
    unowned  <age>  3  + export const cart3 = 'ANNS';
    pi <pi>  edit  <age>  9  - export const cart9 = 9;
    pi <pi>  edit  <age>  9  + export const cart9 = 'LATER';
    "
  `);
});

test('allow does not clear a second, different command on the same work', async ({ world, session }) => {
  const { bob } = await annAndBob({ world, session }, 'shim');
  await bob.sh('git stash');
  await world.must('elbowroom allow');
  await bob.sh('git stash && git stash pop');

  expect((await bob.sh('git reset --hard')).told).toContain('blocked [discard]');
});
