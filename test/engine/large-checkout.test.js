// In a large checkout, git is asked only about the files that a command names and the staged ones.
import { annAndBob, expectQuiet, followAdvice } from '../support/collision.js';
import { describe, expect, test } from '../support/test.js';
import { offered } from '../support/world.js';

const COMMIT = 'git add src/tax.js && git commit -qm Tax';
const WHOLE_LOOK = /git status .* -uall( --)?$/m;

/** Long names make the index as large as 30,000 files would. They are marked as absent on purpose, and so are clean. */
async function start({ world, session }) {
  const folder = Array(4).fill('x'.repeat(220)).join('/');
  const names = Array.from({ length: 3600 }, (_, n) => `${folder}/${n}`);
  world.put('../names', `${names.join('\n')}\n`);
  await world.must(`sed "s/^/100644 $(git rev-parse HEAD:README.md)\t/" ../names | git update-index --index-info
    git update-index --skip-worktree --stdin < ../names && git commit -qm Many`);
  world.env.GIT_TRACE = world.path('../trace');
  return annAndBob({ world, session }, 'hooks');
}

describe.for(['a warm', 'a real'])('with %s Node', (node) => {
  test('a commit of named files needs no look at the whole tree', async ({ world, session }) => {
    if (node === 'a real') world.useRealNode();
    const { bob } = await start({ world, session });
    world.put('../trace', '');

    await expectQuiet(bob.sh(COMMIT));

    const [beforeCommand] = world.text('../trace').split('git add');
    expect(beforeCommand).toMatch(/git status .*\(top,literal\)src\/tax\.js/);
    expect(beforeCommand).not.toMatch(WHOLE_LOOK);
    expect([await world.isCommitted('BOBS'), await world.isCommitted('ANNS')]).toEqual([true, false]);
  });

  test('a folder is looked at with the whole tree', async ({ world, session }) => {
    if (node === 'a real') world.useRealNode();
    const { bob } = await start({ world, session });
    world.put('../trace', '');

    expect((await bob.sh('git add src && git commit -qm All')).told).toContain('blocked [sweep]');
    expect(world.text('../trace')).toMatch(WHOLE_LOOK);
  });
});

test("a peer's line in a named file is found, and the offer spares the caller's other files", async ({
  world,
  session,
}) => {
  const { bob } = await start({ world, session });
  await bob.touch('cart', 9, 'MORE');

  const { told } = await bob.sh('git add src/cart.js && git commit -qm Cart');

  expect(told).toContain('blocked [sweep]');
  expect(offered(told)[0]).toMatch(/^elbowroom commit .*src\/cart\.js$/);
  await followAdvice(world, bob, told);
  expect([await world.isCommitted('MORE'), await world.isCommitted('BOBS')]).toEqual([true, false]);
});

test("a peer's staged or new file is found", async ({ world, session }) => {
  const { ann, bob } = await start({ world, session });
  await ann.write('notes.md', 'ANNS\n');
  expect((await bob.sh('git add notes.md')).told).toMatch(/blocked \[sweep\].*\n {2}notes\.md:1 /);

  await ann.sh('git add src/cart.js');

  expect((await bob.sh(COMMIT)).told).toMatch(/blocked \[sweep\].*\n {2}src\/cart\.js:3 /);
  await expectQuiet(bob.sh('git commit -qm Tax src/tax.js'));
  expect(await world.isCommitted('ANNS')).toBe(false);
});

test.for([
  'git add -A',
  'git add -u',
  'git commit -qam All',
  "git add 'src/*.js'",
  'echo src/cart.js | git add --pathspec-from-file=-',
  `${COMMIT} && git reset --hard`,
])('`%s` is judged on every file', async (command, { world, session }) => {
  const { bob } = await start({ world, session });

  expect((await bob.sh(command)).told).toMatch(/elbowroom: blocked .*\n {2}src\/cart\.js:3 /);
});
