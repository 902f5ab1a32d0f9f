// `allow` frees what the person meant.
import { annAndBob } from '../support/collision.js';
import { expect, test } from '../support/test.js';
import { offered } from '../support/world.js';

function allowOf({ told }) {
  expect(told).toMatch(/elbowroom allow \w+/);
  return /elbowroom allow \w+/.exec(told)[0];
}

test('with two sessions waiting, a bare allow frees none, and an id frees one from any folder', async ({
  world,
  session,
}) => {
  const { ann, bob } = await annAndBob({ world, session }, 'hooks');
  const commit = await ann.sh('git commit -am All');
  await bob.sh('git reset --hard');

  const bare = await world.sh('elbowroom allow');
  const named = await world.sh(allowOf(commit), { cwd: world.home });

  expect(world.shown(bare)).toMatchInlineSnapshot(`
    "exit 1
    elbowroom: error: several sessions are waiting, so nothing was cleared. Name the block:
    pi <pi>, <age> in <world>/shop [sweep]: git commit -am All
      $ elbowroom allow <id>
    claude-code <claude-code>, <age> in <world>/shop [discard]: git reset --hard
      $ elbowroom allow <id>
    "
  `);
  expect(world.shown(named)).toMatchInlineSnapshot(`
    "exit 0
    That block, <age>, stopped pi <pi> [sweep]: this commit takes work that another session has not finished.
      git commit -am All
      src/tax.js:3  claude-code <claude-code>
    It is cleared once, for the next hour. Tell the agent to run the command again.
    "
  `);
  expect((await bob.sh('git reset --hard')).told).toContain('blocked [discard]');
  await ann.sh('git commit -am All');
  expect(await world.isCommitted('BOBS')).toBe(true);
});

test.for(['shim', 'hooks'])(
  'with %s gates, one allow covers the add and then the commit',
  async (setup, { world, session }) => {
    const { bob } = await annAndBob({ world, session }, setup);
    await bob.sh('git add -A');
    await world.must('elbowroom allow');

    const told = (await bob.sh('git add -A')).told + (await bob.sh('git commit -qm All')).told;

    expect(told.match(/elbowroom: \w+/g)).toEqual(['elbowroom: warning']);
    expect(await world.isCommitted('ANNS')).toBe(true);
  },
);

test('an allowed stash is no leave to destroy the same lines', async ({ world, session }) => {
  const { bob } = await annAndBob({ world, session }, 'hooks');
  await world.must(allowOf(await bob.sh('git stash')));

  expect((await bob.sh('git reset --hard')).told).toContain('blocked [discard]');
});

test('a block waits no longer once it is allowed, its offer has run or its session has ended', async ({
  world,
  session,
}) => {
  const { ann, bob } = await annAndBob({ world, session }, 'hooks');
  const [stash, commit, anns] = [
    await bob.sh('git stash'),
    await bob.sh('git commit -am Tax'),
    await ann.sh('git commit -am Cart'),
  ];

  await world.must(allowOf(stash));
  await bob.sh(offered(commit.told)[0]);
  await ann.exit();

  const answers = await world.sh(
    `${[stash, commit, anns].map(allowOf).join('; ')}; elbowroom allow zzzzz; elbowroom allow`,
  );
  expect(world.shown(answers).replace(/block \w{4} waits/g, 'block <id> waits')).toMatchInlineSnapshot(`
    "exit 1
    elbowroom: error: the block <id> waits no longer: it has been let through already.
    elbowroom: error: the block <id> waits no longer: its session has run the offered command.
    elbowroom: error: the block <id> waits no longer: its session has ended.
    elbowroom: error: no block has the id zzzzz.
    elbowroom: error: there is no block to clear.
    \`elbowroom log\` lists past verdicts.
    "
  `);
});

test('the notify program gets each block, and a slow one delays nothing', async ({ world, session }) => {
  world.put(
    '../tell me',
    '#!/bin/sh\ncat > ~/told\nuntil [ -e ~/go ] || [ ! -e ~/told ]; do sleep 0.05; done\n',
    0o755,
  );
  world.put('../home/.config/elbowroom/config.yaml', `notify: ${world.path('../tell me')}\n`);
  const { bob } = await annAndBob({ world, session }, 'hooks');

  const blocked = await bob.sh('git reset --hard');

  await expect.poll(() => world.text('../home/told')).toContain(allowOf(blocked));
  expect(world.text('../home/told')).toContain('blocked [discard] `git reset --hard`');
  world.put('../home/go', '');
});

test('a repository cannot name a notify program', async ({ world, session }) => {
  const { bob } = await annAndBob({ world, session }, 'hooks');
  world.put('.elbowroomrc.yaml', 'notify: touch ~/ran\n');

  expect((await bob.sh('git reset --hard')).told).toContain('"notify" is read only from your own configuration');
});
