// Gemini CLI, Copilot CLI and Qwen Code as stand-ins, through their installed hooks.
import { mkdirSync } from 'node:fs';
import { AGENTS } from '../../src/agents/index.ts';
import { currentScope, inScope } from '../../src/platform/scope.ts';
import { guardAllAgents } from '../support/agent-hooks.js';
import { editsOf, load } from '../support/sessions-in-process.js';
import { describe, expect, test } from '../support/test.js';

describe.for(['gemini', 'copilot', 'qwen'])('%s', (agent) => {
  async function guard(world) {
    mkdirSync(`${world.home}/.${agent}`);
    await world.guard('hooks');
  }

  test("is kept off a peer's work, and commits its own", async ({ world, session }) => {
    await guard(world);
    const [ann, bob] = [await session('pi'), await session(agent)];
    await ann.touch('cart', 3, 'ANNS');
    await bob.touch('tax', 3, 'BOBS');

    expect((await bob.sh('git commit -am All')).told).toContain('blocked [sweep]');
    expect((await bob.sh('git reset --hard')).told).toContain('blocked [discard]');
    expect((await bob.write('src/cart.js', 'Gone.\n')).told).toContain('blocked [double-write]');
    expect(await bob.sh('git commit -qm Tax src/tax.js')).toMatchObject({ status: 0, told: '' });
    expect(world.text('src/cart.js')).toContain('ANNS');
  });

  test('has its work guarded without hooks, until it crashes', async ({ world, session }) => {
    await world.guard();
    const [ann, bob] = [await session(agent), await session('pi')];
    await ann.touch('cart', 3, 'ANNS');

    expect((await bob.sh('git commit -am All')).told).toMatch(
      new RegExp(`blocked \\[sweep\\][^]*src/cart.js:3 +${agent}`),
    );
    await ann.crash();
    expect((await bob.sh('git commit -am All')).status).toBe(0);
  });

  test('hears a message once, and a warning that was raised before a call', async ({ world, session }) => {
    await guard(world);
    const ann = await session(agent);
    world.put('README.md', 'A draft by nobody.\n');
    await world.must(`elbowroom send ${ann.id} Lunch`);

    const heard = (await ann.read('src/tax.js')).told + (await ann.read('src/tax.js')).told;
    await ann.sh('git reset -q --hard');

    expect(heard.match(/Lunch/g)).toHaveLength(1);
    expect((await ann.sh('git reset -q --hard')).told).toContain('warning [discard-unowned]');
  });

  test("has each of a sub-agent's calls once, and judges it by what it has read", async ({ world, session }) => {
    await guard(world);
    const [ann, bob] = [await session('pi'), await session(agent)];
    await ann.write('plan.md', 'ANNS\n');
    const helper = await session(agent, { parent: bob });

    await helper.read('plan.md');
    expect((await helper.write('plan.md', 'ANNS\nHELPERS\n')).status).toBe(0);

    const sessions = load(world);
    expect(sessions.get(helper.id)).toMatchObject({ parent: bob.id, status: 'busy' });
    expect([bob, helper].map(({ id }) => editsOf(sessions, id).length)).toEqual([0, 1]);
  });

  test('passes its work on to the conversation that /clear starts', async ({ world, session }) => {
    await guard(world);
    const [old, bob] = [await session(agent), await session('pi')];
    await old.touch('cart', 3, 'ANNS');
    await old.idle();
    const next = await session(agent, { cleared: old });

    expect((await bob.sh('git commit -am All')).told).toContain('blocked [sweep]');
    expect(await next.sh('git commit -qam Cart')).toMatchObject({ status: 0, told: '' });
  });

  test('has its hook fired by doctor', async ({ world }) => {
    await guard(world);

    expect(await world.must('elbowroom doctor')).toContain(`the hook of ${agent} fires`);
  });
});

test('the shim is first on the PATH of every agent whose hooks can put it there', async ({ world }) => {
  mkdirSync(`${world.home}/.gemini`);
  await guardAllAgents(world);
  const shim = (await world.must('elbowroom shim')).trim();

  const startsWithShim = ({ hooks }) => hooks.commandPath?.()?.startsWith(`${shim}:`);
  const agents = inScope({ ...currentScope(), env: world.env }, () => AGENTS.filter(startsWithShim));

  expect(agents.map(({ name }) => name)).toEqual(['claude-code', 'dsh', 'pi', 'opencode', 'gemini']);
});

test("Qwen's registry names the live one of two sessions in a process", async ({ world, session }) => {
  const old = await session('qwen');
  await old.idle();
  const next = await session('qwen', { cleared: old });
  world.put(
    `../home/.qwen/sessions/${next.pid}.json`,
    JSON.stringify({ pid: next.pid, sessionId: next.id, cwd: next.cwd }),
  );

  const sessions = load(world);

  expect([old, next].map(({ id }) => sessions.get(id).status)).toEqual(['ended', 'busy']);
});

test("a lock of Copilot's whose pid has gone to a later process is no sign of life", async ({ world, session }) => {
  const [ann, bob] = [await session('copilot'), await session('pi')];
  await ann.crash();
  await world.must(`touch -t 202001010000 '${ann.log.replace('events.jsonl', `inuse.${bob.pid}.lock`)}'`);

  expect(load(world, { everything: true }).get(ann.id).status).toBe('ended');
});
