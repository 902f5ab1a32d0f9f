import { annAndBob, expectQuiet } from '../support/collision.js';
import { expect, test } from '../support/test.js';
import { blame } from './support.js';

test('an idle session’s lines can be taken and committed, and it is told at its next prompt', async ({
  world,
  session,
}) => {
  const { bob: idle, ann: taker } = await annAndBob({ world, session }, 'hooks');
  await idle.idle();

  expect(world.shown(await taker.sh(`elbowroom take ${idle.id} --dry-run`))).toMatchInlineSnapshot(`
    "exit 0
    You would share these lines with claude-code <claude-code>:
      src/tax.js  2 changes
    "
  `);
  expect((await taker.sh('git commit -qam All')).told).toContain('blocked [sweep]');
  expect(world.shown(await taker.sh(`elbowroom take ${idle.id}`))).toMatchInlineSnapshot(`
    "exit 0
    You now share these lines with claude-code <claude-code>, and may commit them. It will be told.
      src/tax.js  2 changes
    "
  `);
  await expectQuiet(taker.sh('git commit -qam All'));

  expect(await world.isCommitted('BOBS')).toBe(true);
  expect(world.shown({ status: 0, told: await idle.prompt('Go on.') })).toMatchInlineSnapshot(`
    "exit 0
    elbowroom: note [take]: pi <pi> took over your uncommitted lines while you were idle, and may have committed them.
      src/tax.js  2 changes
    Look at \`git log\` and \`git status\` before you go on with them.
    "
  `);
});

test('only the named paths are taken, only what was written by then, and only until a release', async ({
  world,
  session,
}) => {
  const [ann, bob] = [await session('pi'), await session('claude-code')];
  await ann.touch('cart', 3, 'ANNS');
  await ann.touch('tax', 3, 'ANNS');
  await ann.idle();
  await bob.sh(`cd src && elbowroom take ${ann.id} cart.js`);
  await ann.touch('cart', 9, 'LATER');

  expect(await blame(world, 'src/cart.js', { ann, bob })).toEqual(['-3 bob+ann', '+3 bob+ann', '-9 ann', '+9 ann']);
  expect(await blame(world, 'src/tax.js', { ann, bob })).toEqual(['-3 ann', '+3 ann']);
  await bob.sh('elbowroom release');
  expect(await blame(world, 'src/cart.js', { ann, bob })).toEqual(['-3 ann', '+3 ann', '-9 ann', '+9 ann']);
});

test('take says why it takes nothing', async ({ world, session }) => {
  const [ann, bob] = [await session('pi'), await session('claude-code')];
  await ann.touch('cart', 3, 'ANNS');
  const results = [await bob.sh(`elbowroom take ${ann.id}`), await bob.sh(`elbowroom take ${bob.id}`)];
  await ann.idle();
  results.push(await bob.sh(`elbowroom take ${ann.id} src/tax.js`), await world.sh(`elbowroom take ${ann.id}`));
  expect(await blame(world, 'src/cart.js', { ann, bob })).toEqual(['-3 ann', '+3 ann']);
  await ann.exit();
  results.push(await bob.sh(`elbowroom take ${ann.id}`));

  expect(results.map((result) => world.shown(result)).join('\n')).toMatchInlineSnapshot(`
    "exit 1
    elbowroom: error: pi <pi> is busy, and only an idle session's work can be taken.
    Wait until its turn ends, or ask it:
      $ elbowroom send <pi> 'May I commit your uncommitted lines?'

    exit 1
    elbowroom: error: the work of claude-code <claude-code> counts as yours already, so you may commit it as it is.

    exit 1
    elbowroom: error: pi <pi> has no uncommitted lines in src/tax.js.
    \`elbowroom status\` shows whose each change is.

    exit 2
    elbowroom: error: \`elbowroom take\` is for an agent. A person can commit any lines without it.
    To commit only that session's: elbowroom commit --session <pi>

    exit 1
    elbowroom: error: pi <pi> has ended, so its lines are unowned and you may commit them as they are.
    "
  `);
});
