import { annAndBob } from '../support/collision.js';
import { expect, test } from '../support/test.js';

const withoutTimes = (text) => text.replace(/ +\d+ ms/g, ' <n> ms').replace(/^ {10,}/gm, '    ');

test('check --explain shows each step of a decision', async ({ world, session }) => {
  const { bob } = await annAndBob({ world, session }, 'git');

  const result = await bob.sh('elbowroom check --explain -- git commit -am Tax');

  expect(withoutTimes(world.shown(result))).toMatchInlineSnapshot();
});

test('ELBOWROOM_DEBUG shows them in a gate, also when nothing is at stake', async ({ world, session }) => {
  const { bob } = await annAndBob({ world, session }, 'git');

  const result = await bob.sh('ELBOWROOM_DEBUG=1 git commit -qm Tax src/tax.js');

  expect(withoutTimes(world.shown(result))).toMatchInlineSnapshot();
});
