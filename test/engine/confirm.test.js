// What is neither the caller's nor a peer's is asked about once. Beside each case stands the ordinary work that looks like it.
import { expectQuiet } from '../support/collision.js';
import { expect, test } from '../support/test.js';
import { offered } from '../support/world.js';

/** The first run is refused, and the second goes through with a warning. */
async function expectConfirm(run, words) {
  const [first, second] = [await run(), await run()];
  expect(first.told).toContain('blocked [discard-unowned]');
  expect(first.told).toContain(words);
  expect(second.told).toContain('warning [discard-unowned]');
  return { first, second };
}

test("a person's unseen draft is not overwritten or removed unasked", async ({ world, session }) => {
  await world.guard('hooks');
  for (const name of ['one', 'two', 'three']) world.put(`notes/${name}.md`, 'HUMANS notes\n');
  const bob = await session('claude-code');

  await expectConfirm(() => bob.write('notes/one.md', 'New\n'), 'notes/one.md');
  const { second } = await expectConfirm(() => bob.sh('rm notes/two.md'), 'notes/two.md');
  await bob.sh(offered(second.told)[0]);
  await bob.read('notes/three.md');
  await expectQuiet(bob.sh('rm notes/three.md'));

  expect(world.text('notes/two.md')).toBe('HUMANS notes\n');
});

test('an agent removes what its own tools made', async ({ world, session }) => {
  await world.guard('hooks');
  world.put('../cover', '#!/bin/sh\nmkdir coverage; echo report > coverage/index.html\n', 0o755);
  const bob = await session('claude-code');
  await bob.sh('../cover');

  await expectQuiet(bob.sh('rm -rf coverage'));
});

test('removing the checkout is asked about, and no snapshot is promised', async ({ world, session }) => {
  await world.guard('hooks');
  world.put('src/config.js', 'HUMANS\n');
  const bob = await session('claude-code');

  const { first, second } = await expectConfirm(() => bob.sh('cd .. && rm -rf shop'), 'src/config.js');

  expect(first.told).toContain('Its snapshots go with it');
  expect(second.told).not.toContain('restore ');
});

test("a stash entry that is nobody's is not popped unasked, but may be applied", async ({ world, session }) => {
  await world.guard('hooks');
  await world.must('echo HUMANS >> README.md && git stash push -qm parked');
  const bob = await session('claude-code');
  await bob.touch('tax', 3, 'BOBS');

  await expectQuiet(bob.sh('git stash -q && git stash pop -q'));
  await expectQuiet(bob.sh('git stash apply -q && git stash -q'));
  await expectQuiet(bob.sh('git stash drop -q'));
  await expectConfirm(() => bob.sh('git stash; git stash pop'), 'parked');
});

test("a sub-agent asks before it destroys its parent's lines or commits", async ({ world, session }) => {
  await world.guard('hooks');
  const parent = await session('claude-code');
  await parent.touch('tax', 3, 'DONE');
  await parent.sh('git commit -qam Tax');
  await parent.touch('cart', 3, 'ANNS');
  const helper = await session('claude-code', { parent });

  await helper.touch('tax', 9, 'TRIAL');
  await expectQuiet(helper.sh('git checkout -q -- src/tax.js'));
  await helper.touch('tax', 9, 'TRIAL');
  await expectQuiet(parent.sh('git checkout -q -- src/tax.js'));
  await expectConfirm(() => helper.sh('git checkout -- src/cart.js'), 'the session that started you');
  await expectConfirm(() => helper.sh('git reset --hard HEAD~1'), '"Tax"');
});

test('a file that is too large to save is called that beforehand', async ({ world, session }) => {
  world.put('../home/.config/elbowroom/config.yaml', 'snapshots: { maxFileMegabytes: 1 }\n');
  await world.guard('hooks');
  world.put('dump.bin', Buffer.alloc(2 << 20));
  const bob = await session('claude-code');

  const { second } = await expectConfirm(() => bob.sh('git clean -fdq'), 'dump.bin (too large to save)');

  expect(second.told).not.toContain('A snapshot was saved');
});
