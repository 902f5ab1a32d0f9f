// What `restore` and the snapshots mean for an agent.
import { expect, test } from '../support/test.js';
import { notes } from '../support/watching.js';
import { look } from './looking.js';

test("an agent's restore --force is blocked over a peer's unseen lines, and passes once it has read them", async ({
  world,
  session,
}) => {
  await world.guard('git');
  const [ann, bob] = [await session('pi'), await session('codex')];
  await bob.touch('cart', 3, 'BOBS');
  await look(world);
  await bob.sh('git checkout -- src/cart.js');
  await ann.touch('cart', 3, 'ANNS');

  expect(world.shown(await bob.sh('elbowroom restore --force src/cart.js'))).toMatchInlineSnapshot(`
    "exit 1
    elbowroom: blocked [double-write]: this write drops lines that another session wrote, and that you have not read.
      src/cart.js:3  pi <pi> "Work on the shop", busy, written <age>
    Read the file, then edit it:
      $ cat <world>/shop/src/cart.js
    If that will not do, ask your user, who can run \`elbowroom allow <id>\`.
    "
  `);
  expect(world.text('src/cart.js')).toContain('ANNS');

  await bob.read('src/cart.js');
  expect((await bob.sh('elbowroom restore --force src/cart.js')).status).toBe(0);
  expect(world.text('src/cart.js')).toContain('BOBS');
});

test("an agent's restore --force over its own lines is silent", async ({ world, session }) => {
  await world.guard('git');
  const bob = await session('codex');
  await bob.touch('cart', 3, 'FIRST');
  await look(world);
  await bob.sh('git checkout -- src/cart.js');
  await bob.touch('cart', 3, 'SECOND');

  expect(await bob.sh('elbowroom restore --force src/cart.js')).toMatchObject({ status: 0, stderr: '' });
  expect(world.text('src/cart.js')).toContain('FIRST');
});

test('when two sessions have each discarded their lines in one file, each restores its own', async ({
  world,
  session,
}) => {
  await world.guard('git');
  const [ann, bob] = [await session('pi'), await session('codex')];
  await ann.touch('cart', 3, 'ANNS');
  await bob.touch('cart', 12, 'BOBS');
  for (const one of [ann, bob]) await one.sh('elbowroom discard');
  const ownerOf = async (mark) =>
    (await world.json('blame src/cart.js')).lines.find(({ text }) => text.includes(mark))?.owners;

  await ann.sh('elbowroom restore src/cart.js');
  expect([await ownerOf('ANNS'), await ownerOf('BOBS')]).toEqual([[ann.id], undefined]);
  await bob.sh('elbowroom restore src/cart.js');
  expect([await ownerOf('ANNS'), await ownerOf('BOBS')]).toEqual([[ann.id], [bob.id]]);

  await look(world);
  expect(notes(world, '[loss]')).toEqual([]);
});

test('a file that is too large is never offered for restoring, and is posted once', async ({ world, session }) => {
  await world.guard('shim');
  const ann = await session('pi');
  await world.must('truncate -s 70M dump.bin; echo small > note.txt');
  await look(world);
  await look(world);
  expect(notes(world, '[too-large]')).toEqual([expect.stringContaining('dump.bin')]);

  expect(world.shown(await ann.sh('git clean -qfd'))).toMatchInlineSnapshot(`
    "exit 1
    elbowroom: blocked [discard-unowned]: this destroys changes that are not yours. They may be your user's.
      dump.bin  unowned, written <age>
      note.txt:1  unowned, written <age>
    There would be no way to bring back dump.bin (too large to save).
    Go on only if your user asked for exactly this: the same command will then go through.
    "
  `);
  expect(world.shown(await ann.sh('git clean -qfd'))).toMatchInlineSnapshot(`
    "exit 0
    elbowroom: warning [discard-unowned]: this destroys changes that are not yours. They may be your user's.
      dump.bin  unowned, written <age>
      note.txt:1  unowned, written <age>
    A snapshot was saved. To bring it back:
      $ elbowroom restore <world>/shop/note.txt
    elbowroom: note [snapshot]: there is no snapshot of dump.bin (too large to save).
    "
  `);
});

test('removing a large file by name is silent', async ({ world, session }) => {
  await world.guard('hooks');
  const ann = await session('claude-code');
  await ann.sh('truncate -s 70M dump.bin');

  expect((await ann.sh('rm dump.bin')).told).toBe('');
});

test('an idle session that has committed everything hears of a switch at its next prompt', async ({
  world,
  session,
}) => {
  await world.guard('hooks');
  const [ann, bob] = [await session('claude-code'), await session('claude-code')];
  await ann.touch('cart', 3, 'ANNS');
  await ann.sh('git commit -qam "Change the cart"');
  await ann.idle();

  expect(await bob.sh('git switch -qc next')).toMatchObject({ status: 0, told: '' });

  expect(world.shown({ status: 0, told: await ann.prompt('Go on.') })).toMatchInlineSnapshot(`
    "exit 0
    elbowroom: warning [branch-switch]: claude-code <claude-code 2> switched <world>/shop from main to next.
    What you commit there now lands on it, and files may have changed. Ask your user before you switch back.
    "
  `);
});
