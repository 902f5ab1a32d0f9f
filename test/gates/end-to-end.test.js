// Each gate once with nothing in Node's place: the built package, started afresh for every hook and command.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach } from 'vitest';
import { guardAllAgents, hostPlugin } from '../support/agent-hooks.js';
import { annAndBob, followAdvice } from '../support/collision.js';
import { expect, test } from '../support/test.js';
import { notes, saved } from '../support/watching.js';

beforeEach(({ world }) => world.useRealNode());

test.for([
  ['git', 'git commit -am Tax', 'sweep'],
  ['shim', 'git reset --hard', 'discard'],
])('the %s gates stop `%s`, and the way on works', async ([setup, command, rule], { world, session }) => {
  const { bob } = await annAndBob({ world, session }, setup);

  const { status, told } = await bob.sh(command);

  expect([status, told]).toEqual([1, expect.stringContaining(`blocked [${rule}]`)]);
  await followAdvice(world, bob, told);
  expect(world.text('src/cart.js')).toContain('ANNS');
});

test.for([
  ['claude-code', '.claude'],
  ['codex', '.codex'],
  ['gemini', '.gemini'],
  ['copilot', '.copilot'],
  ['qwen', '.qwen'],
])('the hooks of %s stop a removal', async ([agent, folder], { world, session }) => {
  mkdirSync(join(world.home, folder), { recursive: true });
  await world.guard('hooks');
  const [ann, bob] = [await session('pi'), await session(agent)];
  await ann.touch('cart', 3, 'ANNS');

  expect((await bob.sh('rm src/cart.js')).told).toContain('blocked [discard]');
  expect(world.text('src/cart.js')).toContain('ANNS');
});

test.for(['pi', 'dsh', 'opencode'])('the plugin of %s stops a removal', async (agent, { world, session }) => {
  await guardAllAgents(world);
  await (await session('pi')).touch('cart', 3, 'ANNS');

  const { told } = await hostPlugin(world, agent).call('bash', { command: 'rm src/cart.js' });

  expect(told).toContain('blocked [discard]');
  expect(world.text('src/cart.js')).toContain('ANNS');
});

test('the watcher saves work, and tells of its loss', async ({ world, session }) => {
  await world.guard('watch');
  await (await session('pi')).write('plan.md', 'ANNS\n');
  await saved(world, 'ANNS');

  await world.must('rm plan.md');

  await expect.poll(() => notes(world, '[loss]')).toHaveLength(1);
  await world.must('elbowroom restore plan.md');
  expect(world.text('plan.md')).toBe('ANNS\n');
});
