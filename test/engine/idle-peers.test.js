import { expectQuiet } from '../support/collision.js';
import { expect, test } from '../support/test.js';

test('a peer holds the branch while it is busy or has uncommitted lines, and no longer', async ({ world, session }) => {
  await world.guard('hooks');
  const [ann, bob] = [await session('claude-code'), await session('pi')];
  await ann.touch('cart', 3, 'ANNS');
  await ann.idle();
  expect((await bob.sh('git switch -qc next')).told).toContain('blocked [branch-switch]');

  await ann.sh('git commit -qam Cart');
  expect((await bob.sh('git switch -qc next')).told).toContain('blocked [branch-switch]');

  await ann.idle();
  await expectQuiet(bob.sh('git switch -qc next'));
  expect(await ann.prompt('Go on.')).toMatch(/\[branch-switch\].* to next/);
});
