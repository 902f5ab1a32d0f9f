import { resolve } from 'node:path';
import { annAndBob, expectQuiet } from '../support/collision.js';
import { expect, test } from '../support/test.js';
import { holdIn, isInstalled, marksIn, stateOf } from './checkout.js';

test.for(['index.lock', 'HEAD.lock'])('commit waits for %s', async (lock, { world, session }) => {
  // The lock is there from before the hook until the command has had to try again.
  const script = `#!/bin/sh\ntouch .git/${lock}\n(sleep 0.5; rm .git/${lock}) >/dev/null 2>&1 &\n`;
  world.put('.git/hooks/commit-msg', script, 0o755);
  const { bob } = await annAndBob({ world, session }, 'git');

  await expectQuiet(bob.sh('elbowroom commit -m Tax'));

  expect(await world.must('git log -1 --format=%s; git status --porcelain')).toBe('Tax\n M src/cart.js\n');
});

test('three sessions commit their lines of one file at once', async ({ world, session }) => {
  const { ann, bob } = await annAndBob({ world, session }, 'git');
  const cyd = await session('codex');
  await bob.touch('cart', 4, 'BOBS');
  await cyd.touch('cart', 5, 'MORE');

  await Promise.all([ann, bob, cyd].map((one) => expectQuiet(one.sh(`elbowroom commit -m ${one.agent}`))));

  const marks = ['pi', 'claude-code', 'codex'].map((agent) =>
    marksIn(world, `git show -U0 --format= ':/^${agent}' | grep ^+`),
  );
  expect(await Promise.all(marks)).toEqual(['ANNS', 'BOBS BOBS', 'MORE']);
  expect(await world.must('git status --porcelain')).toBe('');
});

test("a peer's edit during the hooks is left out, even if a hook formats the file and adds it", async ({
  world,
  session,
}) => {
  const hold = holdIn(world, 'pre-commit');
  const format = `sed -i "s/'/\\"/g" src/cart.js src/tax.js; git add src`;
  world.put('.git/hooks/pre-commit', world.text('.git/hooks/pre-commit').replace('exit 0', format));
  const { ann, bob } = await annAndBob({ world, session }, 'git');
  await bob.touch('cart', 4, 'BOBS');
  hold.arm();
  const committing = bob.sh('elbowroom commit -m Tax');
  await expect.poll(hold.isHeld).toBe(true);
  await ann.touch('tax', 15, 'LATE');
  hold.release();

  await expectQuiet(committing);

  expect(await world.must('git grep -hE "ANNS|BOBS|LATE" HEAD')).toBe(
    'export const cart4 = "BOBS";\nexport const tax3 = "BOBS";\n',
  );
  await expectQuiet(ann.sh('git commit -qam Cart'));
  expect(await marksIn(world, 'git show -U0')).toBe('ANNS LATE');
});

test.for([
  ['with the branch locked', 'reference-transaction', '[ "$1" = prepared ]'],
  ['between the index and the branch', 'post-index-change', '[ -e .git/HEAD.lock ]'],
  ['with the branch moved', 'reference-transaction', '[ "$1" = committed ]'],
])(
  "a commit that is killed %s loses nothing, and a peer's next does not undo it",
  async ([, hook, condition], { world, session }) => {
    const hold = holdIn(world, hook, condition);
    const { ann, bob } = await annAndBob({ world, session }, 'git');
    await bob.touch('cart', 4, 'BOBS');
    hold.arm();
    const committing = bob.sh(
      'ELBOWROOM_TEST_REAL_NODE=1 elbowroom commit -m Tax >/dev/null 2>&1 & echo $! > ../pid; wait',
    );
    await expect.poll(hold.isHeld).toBe(true);
    process.kill(Number(world.text('../pid')), 'SIGKILL');
    hold.release();
    await committing;

    await expectQuiet(ann.sh('elbowroom commit -m Cart'));

    expect(await marksIn(world, 'git show -U0')).toBe('ANNS');
    await bob.sh('elbowroom commit -m Tax');
    expect(await marksIn(world, 'git status --porcelain; git show HEAD:src/cart.js HEAD:src/tax.js')).toBe(
      'ANNS BOBS BOBS',
    );
    expect(await world.must('git status --porcelain')).toBe('');
  },
);

// Root may write anywhere, unless it gives that up.
const asUser = process.getuid() === 0 ? 'setpriv --bounding-set=-dac_override --inh-caps=-dac_override' : 'env';

test.skipIf(!isInstalled(asUser.split(' ')[0]))(
  'where .git is read-only, diff works and the others name the sandbox',
  async ({ world, session }) => {
    const { bob } = await annAndBob({ world, session }, 'git');
    const run = (command) => bob.sh(`ELBOWROOM_TEST_REAL_NODE=1 ${asUser} elbowroom ${command}`);
    const before = await stateOf(world);
    world.cleanups.push(() => world.must('chmod -R u+w .git'));
    await world.must('chmod -R a-w .git');

    expect((await run('diff')).stdout).toContain("+export const tax3 = 'BOBS';");
    for (const command of ['commit -m Tax', 'add', 'discard', 'move vat', 'pull . release'])
      expect(await run(command)).toMatchObject({ status: 1, told: expect.stringMatching(/sandbox[^]*escalated/) });
    expect(await stateOf(world)).toBe(before);
  },
);

test("lint-staged fixes the committer's lines, and puts the peer's back", async ({ world, session }) => {
  world.put('.lintstagedrc', '{ "*.js": "sed -i s/BOBS/MORE/" }');
  world.put('.git/hooks/pre-commit', `#!/bin/sh\nexec ${resolve('node_modules/.bin/lint-staged')} -q\n`, 0o755);
  const { ann, bob } = await annAndBob({ world, session }, 'git');
  await bob.touch('cart', 12, 'BOBS');

  await expectQuiet(bob.sh('elbowroom commit -m Tax'));

  expect(await marksIn(world, 'git show -U0 -- src | grep ^+')).toBe('MORE MORE');
  expect(await world.must('git status --porcelain; git stash list')).toBe(' M src/cart.js\n');
  expect((await bob.sh('git commit -am All')).told).toContain('blocked [sweep]');
  await expectQuiet(ann.sh('git commit -qam Cart'));
});
