import { hasContributed } from '../../src/sessions/contributions.ts';
import { load } from '../support/sessions-in-process.js';
import { expect, test } from '../support/test.js';

test.for([
  ['git switch -c next', true],
  ['git checkout -qb next && false', true],
  ['git switch --create=next', true],
  ['git branch next && git switch next', true],
  ['git branch next', false],
  ['git switch release', false],
  ['git switch -c release', false],
  ['git switch -c next && git switch main', false],
  ['elbowroom add src', true],
  ['elbowroom commit -m Tax', true],
  ['elbowroom discard', true],
  ['elbowroom pull --rebase', true],
  ['elbowroom commit --dry-run -m Tax', false],
  ['elbowroom diff', false],
])('after `%s`, a session has a stake in the branch: %s', async ([command, hasStake], { world, session }) => {
  const ann = await session('pi');
  await ann.sh(`elbowroom() { :; }; ${command}`);

  expect(hasContributed(load(world), ann.id, world.root)).toBe(hasStake);
});
