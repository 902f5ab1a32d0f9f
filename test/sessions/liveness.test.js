import { appendFileSync } from 'node:fs';
import { recordSession } from '../../src/sessions/activity/hook-records.ts';
import { couldHost } from '../../src/sessions/live/agent-processes.ts';
import { processRef } from '../../src/platform/processes.ts';
import { commandsOf, editsOf, load } from '../support/sessions-in-process.js';
import { startProcess } from '../support/stand-ins/process.js';
import { describe, expect, test } from '../support/test.js';
import { untilClocksAgree } from './clocks.js';

const statusOf = (world, { id }, options) => load(world, options).get(id)?.status;

describe.for(['claude-code', 'codex', 'dsh', 'pi', 'opencode'])('%s', (agent) => {
  test('is busy, then idle, then ended', async ({ world, session }) => {
    const ann = await session(agent, { title: 'Round the total' });
    await ann.touch('cart', 3, 'ANNS');
    expect(load(world).get(ann.id)).toMatchObject({ agent, cwd: world.root, status: 'busy', title: 'Round the total' });
    await ann.idle('Rounded.');
    expect(load(world).get(ann.id)).toMatchObject({ status: 'idle', lastReply: 'Rounded.' });
    await ann.exit();

    const sessions = load(world);
    expect(sessions.get(ann.id).status).toBe('ended');
    expect(sessions.holder(ann.id)).toBeUndefined();
    expect(editsOf(sessions, ann.id).map(({ path }) => path)).toEqual([world.path('src/cart.js')]);
  });

  test('a command that a crash cut short does not run for ever', async ({ world, session }) => {
    const ann = await session(agent);
    const command = ann.sh('sleep 600');
    await expect.poll(() => load(world).commandsBetween(Date.now(), Date.now())).toHaveLength(1);
    expect(load(world).get(ann.id).inFlight).toBeDefined();
    await ann.crash();
    await command;

    const sessions = load(world);
    expect(sessions.get(ann.id)).toMatchObject({ status: 'ended', inFlight: undefined });
    expect(sessions.commandsBetween(Date.now() + 1, Infinity)).toEqual([]);
  });

  test('a failed edit is no activity, and a failed command is', async ({ world, session }) => {
    const ann = await session(agent);
    await ann.edit('src/cart.js', 'No such line', 'Never');
    await ann.sh('echo a > a.txt; exit 4');

    const sessions = load(world);
    expect(editsOf(sessions, ann.id)).toEqual([]);
    expect(commandsOf(sessions, ann.id).at(-1)).toMatchObject({ text: 'echo a > a.txt; exit 4', failed: true });
  });
});

test.for(['claude-code', 'codex', 'dsh', 'opencode'])(
  "a finished %s sub-agent's work passes to its parent",
  async (agent, { world, session }) => {
    const parent = await session(agent);
    const [first, second] = [await session(agent, { parent }), await session(agent, { parent })];
    let sessions = load(world);
    expect(sessions.holder(first.id).id).toBe(first.id);
    expect([sessions.areKin(parent.id, first.id), sessions.areKin(first.id, second.id)]).toEqual([true, false]);

    await first.exit();
    sessions = load(world);
    expect(sessions.get(first.id).status).toBe('ended');
    expect(sessions.holder(first.id).id).toBe(parent.id);
  },
);

test.for(['pi', 'codex', 'claude-code'])(
  'a %s that an agent started is its child, after its exit too',
  async (agent, { world, session }) => {
    const parent = await session('dsh');
    const child = await session(agent, { parent });
    expect(load(world).get(child.id).parent).toBe(parent.id);
    await child.exit();
    expect(load(world).holder(child.id).id).toBe(parent.id);
  },
);

test('a pi in another folder, or a newer one, does not keep an old session live', async ({ world, session }) => {
  await session('pi', { cwd: 'src' });
  const ann = await session('pi');
  await ann.exit();
  await untilClocksAgree();
  await session('pi');

  expect(statusOf(world, ann)).toBe('ended');
});

test('a process whose folder cannot be read could host a session only while it runs', async ({ world }) => {
  const pi = await startProcess(world, { title: 'pi', cwd: world.root, env: world.env });
  const host = { ...processRef(pi.pid), hosting: 'one', startedAt: 0, cwd: undefined };
  expect(couldHost(host, [world.root], Date.now())).toBe(true);
  await pi.kill();
  expect(couldHost(host, [world.root], Date.now())).toBe(false);
});

test('two sessions in one folder are told apart by the process that their hooks recorded', async ({
  world,
  session,
}) => {
  const [bob, ann] = [await session('pi'), await session('pi')];
  await ann.exit();
  expect(statusOf(world, ann)).toBe('idle');

  recordSession({ id: bob.id, agent: 'pi', cwd: world.root, host: processRef(bob.pid) });
  expect([statusOf(world, ann), statusOf(world, bob)]).toEqual(['ended', 'busy']);
});

test('a session that crashed in mid-turn and was only resumed is idle', async ({ world, session }) => {
  const ann = await session('pi');
  await ann.crash();
  load(world);
  await untilClocksAgree();
  await startProcess(world, { title: 'pi', cwd: world.root, env: world.env });
  appendFileSync(ann.log, `${JSON.stringify({ type: 'model_change', timestamp: new Date() })}\n`);

  expect(statusOf(world, ann)).toBe('idle');
});

test('a live session is not ended by idleMinutes, but one whose process cannot be seen is', async ({
  world,
  session,
}) => {
  const ann = await session('pi');
  const impatient = { config: { idleMinutes: 0 } };
  expect(statusOf(world, ann, impatient)).toBe('busy');

  await ann.crash();
  recordSession({ id: ann.id, agent: 'pi', cwd: world.root, host: { pid: 2, start: '1', namespace: 'pid:[1]' } });
  expect(statusOf(world, ann, impatient)).toBe('ended');
});
