// Of two calls that change one file, the later waits for the earlier.
import { spawn } from 'node:child_process';
import { awaitEarlierCalls, endLatestCall, forgetLatestCall } from '../../src/gates/call-order.ts';
import { worktreeOf } from '../../src/git/locate.ts';
import { expect, test } from '../support/test.js';

const CALLS = '.git/elbowroom/journal/latest-calls';

const command = (world, text) => [{ kind: 'command', text, cwd: world.root }];

test("a reset is judged only after a peer's write that was under way", async ({ world }) => {
  const worktree = worktreeOf(world.root);
  awaitEarlierCalls(worktree, 'ann', command(world, 'echo ANNS >> src/cart.js'));
  const anns = (await world.must(`ls ${CALLS}/*`)).trim();
  // Ann's call runs only once Bob's has begun to wait.
  const script = `until [ $(ls ${CALLS}/*.json | wc -l) -gt 1 ]; do :; done; echo ANNS >> src/cart.js; rm ${anns}`;
  spawn('sh', ['-c', script], { cwd: world.root, stdio: 'ignore' });

  awaitEarlierCalls(worktree, 'bob', command(world, 'git reset --hard'), Infinity);

  expect(world.text('src/cart.js')).toContain('ANNS');
});

test("a call waits neither for other files, nor for its own session's, nor for one that has ended", ({ world }) => {
  const worktree = worktreeOf(world.root);
  const isOutdated = (session, text) => awaitEarlierCalls(worktree, session, command(world, text), Infinity);

  expect(isOutdated('ann', 'echo ANNS >> src/cart.js')).toBe(false);
  expect(isOutdated('ann', 'git checkout -- src/cart.js')).toBe(false);
  expect(isOutdated('bob', 'git checkout -- src/tax.js')).toBe(false);
  endLatestCall(worktree, 'ann');
  expect(isOutdated('bob', 'git checkout -- src/cart.js')).toBe(true);
});

test('a call that was refused holds nobody up', ({ world }) => {
  const worktree = worktreeOf(world.root);
  awaitEarlierCalls(worktree, 'ann', command(world, 'git reset --hard'));

  forgetLatestCall(worktree, 'ann');

  expect(awaitEarlierCalls(worktree, 'bob', command(world, 'echo BOBS >> src/cart.js'), Infinity)).toBe(false);
});
