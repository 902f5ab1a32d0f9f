// With several agents at once, a file changes between the reading of the logs and the reading of the file.
import { recordCall, recordCallEnd, recordSession } from '../../src/sessions/activity/hook-records.ts';
import { expect, test } from '../support/test.js';
import { during, look, openOwnership, script, stateOf } from './support.js';

const BOBS_SED = "sed -i 's/cart9 = 9/cart9 = BOBS/' src/cart.js";
const ANNS_SCRIPT = script('cart3 = 3', 'cart3 = ANNS');
const BOTH = ['-3 ann', '+3 ann', '-9 bob', '+9 bob'];

/** A look whose logs are read now, and whose file is read when it is called. */
function slowLook(world) {
  const { sessions, ownership } = openOwnership(world);
  sessions.touches(world.path('src/cart.js'), 0);
  return () => ownership.of(world.path('src/cart.js'));
}

test('a line goes from the running command to the script that the logs did not show yet', async ({
  world,
  session,
}) => {
  const [ann, bob] = [await session('pi'), await session('claude-code')];
  await during(world, bob, BOBS_SED, async () => {
    const finishLook = slowLook(world);
    await ann.sh(ANNS_SCRIPT);
    expect(finishLook().changes.flatMap(({ owners }) => owners)).not.toContain(ann.id);
  });

  expect(stateOf(world, { ann, bob }).changes).toEqual(BOTH);
});

test('two scripts that the logs did not show yet each get their line', async ({ world, session }) => {
  const [ann, bob] = [await session('pi'), await session('claude-code')];
  const finishLook = slowLook(world);
  await ann.sh(ANNS_SCRIPT);
  await bob.sh(BOBS_SED);
  finishLook();

  expect(stateOf(world, { ann, bob }).changes).toEqual(BOTH);
});

test('a script keeps what it writes while one of our own commands rewrites the file', async ({ world, session }) => {
  const ann = await session('pi');
  const done = openOwnership(world).ownership.startRewrite([{ path: world.path('src/cart.js') }]);
  await ann.sh(ANNS_SCRIPT);
  done();

  expect(stateOf(world, { ann }).changes).toEqual(['-3 ann', '+3 ann']);
});

test('a script that writes back an old view of the file takes nothing over', async ({ world, session }) => {
  const [ann, bob] = [await session('pi'), await session('claude-code')];
  await ann.touch('cart', 3, 'ANNS');
  world.put('../view', world.text('src/cart.js'));
  look(world);
  await ann.sh('git checkout -q src/cart.js');
  look(world);
  await bob.sh(script('cart9 = 9', 'cart9 = BOBS').replace("'<', 'src/cart.js'", "'<', '../view'"));

  expect(stateOf(world, { ann, bob }).changes).toEqual(BOTH);
});

test('a command is spent once committed, though nothing looked at the file meanwhile', async ({ world, session }) => {
  const [ann, bob] = [await session('pi'), await session('claude-code')];
  await ann.sh(`${ANNS_SCRIPT}\ngit commit -qam Cart`);
  await bob.sh(script('cart3 = ANNS', 'cart3 = 3'));

  expect(stateOf(world, { ann, bob }).changes).toEqual(['-3 bob', '+3 bob']);
});

test("a script keeps its line from a peer's reset that was under way before the logs showed the script", async ({
  world,
  session,
}) => {
  const [ann, bob] = [await session('pi'), await session('claude-code')];
  await during(world, bob, 'git reset -q --hard', async () => {
    const finishLook = slowLook(world);
    await ann.sh(ANNS_SCRIPT);
    finishLook();
    expect(stateOf(world, { ann, bob }).changes).toEqual(['-3 ann', '+3 ann']);
  });

  expect(stateOf(world, { ann, bob }).changes).toEqual(['-3 ann', '+3 ann']);
});

test.for(['git reset --hard', 'git checkout -- src/cart.js', BOBS_SED, 'cp src/tax.js src/cart.js'])(
  'a refused `%s` owns nothing that changed while it waited for its verdict',
  async (text, { world, session }) => {
    const bob = await session('claude-code');
    look(world);
    const call = { session: bob.id, call: 'waiting' };
    recordSession({ id: bob.id, agent: bob.agent, cwd: bob.cwd });
    recordCall({ ...call, at: Date.now(), actions: [{ kind: 'command', text, cwd: world.root }] });
    world.put('src/cart.js', world.text('src/cart.js').replace('cart3 = 3', 'cart3 = MINE'));
    expect(stateOf(world, { bob }).changes).toEqual(['-3 bob', '+3 bob']);
    recordCallEnd({ ...call, at: Date.now(), outcome: 'refused' });

    expect(stateOf(world, { bob }).changes).toEqual(['-3 person', '+3 person']);
  },
);
