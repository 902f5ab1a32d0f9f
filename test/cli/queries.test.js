import { annAndBob } from '../support/collision.js';
import { expect, test } from '../support/test.js';

test('check gives the verdict and changes nothing', async ({ world, session }) => {
  const { bob } = await annAndBob({ world, session }, 'git');

  const blocked = await bob.sh('elbowroom check --json -- git reset --hard');

  expect([blocked.status, JSON.parse(blocked.stdout)]).toMatchObject([1, { blocked: true, rule: 'discard' }]);
  expect(world.shown(await bob.sh('elbowroom check -- git commit -am Tax'))).toMatchInlineSnapshot(`
    "exit 1
    elbowroom: blocked [sweep]: this commit takes work that another session has not finished.
      src/cart.js:3  pi <pi> "Work on the shop", busy, written <age>
    Commit everything but that:
      $ elbowroom commit -m Tax
    If that will not do, ask your user, who can run \`elbowroom allow <id>\`.
    "
  `);
  expect(world.shown(await bob.sh(`elbowroom check -- 'cd src && git restore tax.js'`))).toMatchInlineSnapshot(`
    "exit 0
    Nothing is at stake: this would go through.
    "
  `);
  expect(await world.json('log')).toEqual([]);
  expect(world.text('src/tax.js')).toContain('BOBS');
});

test('status shows sessions, gates, owners and collisions', async ({ world, session }) => {
  const { ann, bob } = await annAndBob({ world, session }, 'hooks');
  await bob.touch('cart', 9, 'BOBS');

  const report = await world.json('status');

  expect(Object.fromEntries(report.sessions.map(({ id, gates }) => [id, gates]))).toEqual({
    [ann.id]: ['git hooks'],
    [bob.id]: ['git hooks', 'agent hooks'],
  });
  expect(report.collisions).toEqual([{ path: world.path('src/cart.js'), sessions: [ann.id, bob.id] }]);
  expect(world.shown(await world.sh('elbowroom status'))).toMatchInlineSnapshot(`
    "exit 0
    Guarded, 2 live sessions, watcher off.

    Sessions
      claude-code <claude-code>  busy  git hooks, agent hooks  "Work on the shop"
      pi <pi>  busy  git hooks  "Work on the shop"

    Collisions
      src/cart.js  pi <pi> + claude-code <claude-code>

    Changes in <world>/shop (main)
      src/cart.js:3  pi <pi>  edit  <age>
      src/cart.js:9  claude-code <claude-code>  edit  <age>
      src/tax.js:3  claude-code <claude-code>  edit  <age>

    To review one session, before \`commit --session\` or \`discard --session\`:
      $ elbowroom diff --session <pi>
      $ elbowroom diff --session <claude-code>
    "
  `);
});
