// When a rule warns or keeps quiet instead of blocking.
import { annAndBob, SPOKE } from '../support/collision.js';
import { expect, test } from '../support/test.js';

test('a person is warned about a busy agent’s work, and not about an idle one’s', async ({ world, session }) => {
  const { ann, bob } = await annAndBob({ world, session }, 'shim');

  expect(await world.sh('git commit -m Tax src/tax.js')).toMatchObject({
    status: 0,
    told: expect.stringContaining('warning [sweep]'),
  });
  await Promise.all([ann.idle(), bob.idle()]);
  expect((await world.sh('git add -A && git commit -m Cart')).told).not.toMatch(SPOKE);
});

test('the session into which a person types `!git` does not count as busy', async ({ world, session }) => {
  await world.guard();
  const bob = await session('codex');
  await bob.touch('tax', 3, 'BOBS');

  const typed = await world.sh('git commit -qam Tax', { env: { CODEX_THREAD_ID: bob.id } });

  expect(typed).toMatchObject({ status: 0, told: '' });
});

test.for([
  ['warn', /^elbowroom: warning \[sweep\]/, true],
  ['off', /^$/, true],
  ['blok', /blocked \[sweep\][^]*\.elbowroomrc\.json/, false],
])('with sweep set to %s', async ([setting, message, commits], { world, session }) => {
  const { bob } = await annAndBob({ world, session }, 'git');
  world.put('.elbowroomrc.json', JSON.stringify({ rules: { sweep: setting } }));

  expect((await bob.sh('git commit -qam All')).stderr).toMatch(message);
  expect(await world.isCommitted('ANNS')).toBe(commits);
  expect((await world.sh('elbowroom status')).status).toBe(commits ? 0 : 2);
});
