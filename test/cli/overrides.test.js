import { annAndBob, expectQuiet, SPOKE } from '../support/collision.js';
import { expect, test } from '../support/test.js';

test.for(['git', 'shim', 'hooks'])('with %s gates, allow clears one block once', async (setup, { world, session }) => {
  const { ann, bob } = await annAndBob({ world, session }, setup);
  const sweep = () => bob.sh('git add -A && git commit -m All');
  await sweep();

  expect(await world.must('elbowroom allow')).toContain('src/cart.js:3');
  await sweep();

  expect(await world.isCommitted('ANNS')).toBe(true);
  await ann.touch('cart', 9, 'LATER');
  expect((await sweep()).told).toContain('blocked [sweep]');
  expect((await world.json('log')).map(({ outcome }) => outcome)).toEqual(['blocked', 'allowed', 'blocked']);
});

test('an agent cannot allow, pause or release another session', async ({ world, session }) => {
  const { ann, bob } = await annAndBob({ world, session }, 'git');
  await bob.sh('git commit -am All');

  for (const command of ['allow', 'pause', `release ${ann.id}`]) {
    expect(await bob.sh(`elbowroom ${command}`)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('for a person'),
    });
  }
  expect((await bob.sh('git commit -am All')).told).toContain('blocked');
});

test('a pause turns the rules off until it is ended', async ({ world, session }) => {
  const { ann, bob } = await annAndBob({ world, session }, 'git');
  await world.must('elbowroom pause 5');

  await expectQuiet(bob.sh('git commit -am All'));

  await world.must('elbowroom pause 0');
  await ann.touch('cart', 9, 'LATER');
  expect((await bob.sh('git commit -am All')).told).toContain('blocked');
});

test('a released session’s work is unowned, and what it writes next is its own', async ({ world, session }) => {
  const { ann } = await annAndBob({ world, session }, 'git');

  await world.must(`elbowroom release ${ann.id}`);
  await ann.touch('cart', 9, 'LATER');

  expect((await world.json('blame src/cart.js')).lines.map(({ owners }) => owners)).toEqual([
    [],
    [],
    [ann.id],
    [ann.id],
  ]);
});

test('check gives the verdict and changes nothing', async ({ world, session }) => {
  const { bob } = await annAndBob({ world, session }, 'git');

  const blocked = await bob.sh('elbowroom check --json -- git reset --hard');

  expect([blocked.status, JSON.parse(blocked.stdout)]).toMatchObject([1, { blocked: true, rule: 'discard' }]);
  await expectQuiet(bob.sh(`elbowroom check -- 'cd src && git restore tax.js'`));
  expect(await world.json('log')).toEqual([]);
  expect(world.text('src/tax.js')).toContain('BOBS');
});

test('a person is warned about a busy agent’s work, and not about an idle one’s', async ({ world, session }) => {
  const { ann, bob } = await annAndBob({ world, session }, 'shim');

  expect(await world.sh('git commit -m Tax src/tax.js')).toMatchObject({
    status: 0,
    told: expect.stringContaining('warning [sweep]'),
  });
  await Promise.all([ann.idle(), bob.idle()]);
  expect((await world.sh('git add -A && git commit -m Cart')).told).not.toMatch(SPOKE);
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

test('status shows sessions, gates, owners and collisions', async ({ world, session }) => {
  const { ann, bob } = await annAndBob({ world, session }, 'hooks');
  await bob.touch('cart', 9, 'BOBS');

  const report = await world.json('status');

  expect(Object.fromEntries(report.sessions.map(({ id, gates }) => [id, gates]))).toEqual({
    [ann.id]: ['git hooks'],
    [bob.id]: ['git hooks', 'agent hooks'],
  });
  expect(report.collisions).toEqual([{ path: world.path('src/cart.js'), sessions: [ann.id, bob.id] }]);
  expect(await world.must('elbowroom status')).toMatch(/src\/cart\.js:3 +pi \S+ +edit/);
});

test('allow does not clear a second, different command on the same work', async ({ world, session }) => {
  const { bob } = await annAndBob({ world, session }, 'shim');
  await bob.sh('git stash');
  await world.must('elbowroom allow');
  await bob.sh('git stash && git stash pop');

  expect((await bob.sh('git reset --hard')).told).toContain('blocked [discard]');
});
