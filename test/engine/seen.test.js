// Seen means shown.
import { expectQuiet } from '../support/collision.js';
import { expect, test } from '../support/test.js';
import { numbered, offered } from '../support/world.js';

async function annsLine18({ world, session }) {
  await world.guard('hooks');
  const [ann, bob] = [await session('pi'), await session('claude-code')];
  await ann.touch('cart', 18, 'ANNS');
  return bob;
}

test('a look at other lines is no licence to overwrite the rest', async ({ world, session }) => {
  const bob = await annsLine18({ world, session });

  for (const look of ['head -n 5', 'sed -n 1,17p', 'tail -n 2', 'grep cart1', 'wc -l']) {
    await bob.sh(`${look} src/cart.js`);
    expect((await bob.write('src/cart.js', numbered('cart'))).told, look).toContain('blocked [double-write]');
  }
});

test.for(['tail -n 3', 'sed -n 15,20p', 'head -n 50'])('`%s` shows the line', async (look, { world, session }) => {
  const bob = await annsLine18({ world, session });

  await bob.sh(`${look} src/cart.js`);

  await expectQuiet(bob.write('src/cart.js', numbered('cart')));
});

test('in a long file, the offer shows just the lines at stake', async ({ world, session }) => {
  const long = numbered('cart') + '// padding\n'.repeat(2000);
  world.put('src/cart.js', long);
  await world.must('git commit -qam Pad');
  const bob = await annsLine18({ world, session });

  const [offer] = offered((await bob.write('src/cart.js', long)).told);

  expect(offer).toBe(`sed -n 15,21p ${world.path('src/cart.js')}`);
  expect((await bob.sh(offer)).stdout).toContain('ANNS');
  await expectQuiet(bob.write('src/cart.js', long));
});
