import { annAndBob } from '../support/collision.js';
import { expect, test } from '../support/test.js';

const withoutTimes = (text) => text.replace(/ +\d+ ms/g, ' <n> ms').replace(/^ {10,}/gm, '    ');

test('check --explain shows each step of a decision', async ({ world, session }) => {
  const { bob } = await annAndBob({ world, session }, 'git');

  const result = await bob.sh('elbowroom check --explain -- git commit -am Tax');

  expect(withoutTimes(world.shown(result))).toMatchInlineSnapshot(`
    "exit 1
    elbowroom: blocked [sweep]: this commit takes work that another session has not finished.
      src/cart.js:3  pi <pi> "Work on the shop", busy, written <age>
    Commit everything but that:
      $ elbowroom commit -m Tax
    If that will not do, ask your user, who can run \`elbowroom allow <id>\`.
    elbowroom: note [explain]: the steps of this decision.
      footprint <n> ms  git commit: commits src/cart.js, src/tax.js
      caller <n> ms  claude-code <claude-code>: its agent's variables are set
      peers <n> ms  pi <pi>, busy, in <world>/shop
      owners <n> ms  src/cart.js:3: pi <pi>, by edit
        src/tax.js:3: claude-code <claude-code>, by edit
      rule <n> ms  sweep: block
      answer <n> ms  offers, snapshots and the journal
    "
  `);
});

test('ELBOWROOM_DEBUG shows them in a gate, also when nothing is at stake', async ({ world, session }) => {
  const { bob } = await annAndBob({ world, session }, 'git');

  const result = await bob.sh('ELBOWROOM_DEBUG=1 git commit -qm Tax src/tax.js');

  expect(withoutTimes(world.shown(result))).toMatchInlineSnapshot(`
    "exit 0
    elbowroom: note [explain]: the steps of this decision.
      footprint <n> ms  git commit: commits src/tax.js
      caller <n> ms  claude-code <claude-code>: its agent's variables are set
      peers <n> ms  pi <pi>, busy, in <world>/shop
      owners <n> ms  src/tax.js:3: claude-code <claude-code>, by edit
      rule <n> ms  none
    "
  `);
});
