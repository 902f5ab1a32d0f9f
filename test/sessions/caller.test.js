import { expect, test } from '../support/test.js';

const whoami = async (session, prefix = '') => (await session.sh(`${prefix} elbowroom whoami --json`)).stdout;

test.for(['claude-code', 'codex', 'dsh', 'pi', 'opencode'])(
  'two %s sessions in one folder are told apart',
  async (agent, { session }) => {
    const [ann, bob] = [await session(agent), await session(agent)];

    const [anns, bobs] = [await whoami(ann), await whoami(bob)];

    expect([anns.includes(ann.id), anns.includes(bob.id)]).toEqual([true, false]);
    expect([bobs.includes(ann.id), bobs.includes(bob.id)]).toEqual([false, true]);
  },
);

test('the nearest agent wins over one whose variables it inherited', async ({ session }) => {
  const child = await session('pi', { parent: await session('claude-code') });

  expect(JSON.parse(await whoami(child)).id).toBe(child.id);
});

test('a Claude Code sub-agent is known by its running command', async ({ session }) => {
  const parent = await session('claude-code');
  const helper = await session('claude-code', { parent });

  expect(JSON.parse(await whoami(helper)).id).toBe(helper.id);
  expect(JSON.parse(await whoami(parent)).id).toBe(parent.id);
});

test('a command that clears its environment is known by its ancestry', async ({ session }) => {
  const ann = await session('codex');

  expect(await whoami(ann, 'env -i HOME="$HOME" PATH="$PATH"')).toContain(ann.id);
});

test("a person beside an agent is not that agent, nor is a person's !command in pi", async ({ world, session }) => {
  const ann = await session('pi');
  await ann.idle();

  for (const env of [{}, { PI_CODING_AGENT: 'true' }]) {
    expect((await world.sh('elbowroom whoami', { env })).told).toContain('person');
  }
});

test('another agent that sets CLAUDECODE is no Claude Code session', async ({ world, session }) => {
  await session('claude-code');

  expect(await world.json('whoami', { env: { CLAUDECODE: '1', AGENT: 'amp' } })).toEqual({ kind: 'person', id: null });
});
