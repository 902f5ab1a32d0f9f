import { appendFileSync } from 'node:fs';
import { load } from '../support/sessions-in-process.js';
import { codex } from '../support/stand-ins/codex.js';
import { startProcess } from '../support/stand-ins/process.js';
import { describe, expect, test } from '../support/test.js';
import { untilClocksAgree } from './clocks.js';

const holderOf = (world, { id }) => load(world).holder(id)?.id;

test('work passes to the successor after /clear', async ({ world, session }) => {
  const before = await session('claude-code');
  load(world);
  const after = await session('claude-code', { cleared: before });

  const sessions = load(world);
  expect(sessions.get(before.id).status).toBe('ended');
  expect(sessions.holder(before.id).id).toBe(after.id);
});

test('a /clear that nobody witnessed is found in the log', async ({ world, session }) => {
  const before = await session('claude-code');
  const after = await session('claude-code', { cleared: before });
  const row = { type: 'user', timestamp: new Date(), message: { content: '<command-name>/clear</command-name>' } };
  appendFileSync(after.log, `${JSON.stringify(row)}\n`);

  expect(holderOf(world, before)).toBe(after.id);
});

describe.for(['pi', 'dsh', 'opencode'])('%s, which leaves the old conversation open', (agent) => {
  async function replaced(session, before) {
    await before.idle();
    await expect.poll(() => Date.now()).toBeGreaterThan(Date.now());
    return session(agent, { cleared: before });
  }

  test('passes its work on through each /new, until the old one is taken up again', async ({ world, session }) => {
    const first = await session(agent);
    const second = await replaced(session, first);
    const third = await replaced(session, second);
    expect([first, second].map((one) => holderOf(world, one))).toEqual([third.id, third.id]);

    await first.touch('cart', 3, 'ANNS');
    expect(holderOf(world, first)).toBe(first.id);
  });

  test('keeps a conversation that was busy beside the new one as its peer', async ({ world, session }) => {
    const first = await session(agent);
    const second = await session(agent, { cleared: first });
    await second.touch('tax', 3, 'BOBS');
    expect(holderOf(world, first)).toBe(first.id);

    await first.idle();
    expect(holderOf(world, first)).toBe(first.id);
  });

  test('keeps an idle conversation in another terminal as a peer', async ({ world, session }) => {
    const first = await session(agent);
    await first.idle();
    await session(agent);

    expect(holderOf(world, first)).toBe(first.id);
  });
});

describe("Codex's threads in one process", () => {
  /** Two threads whose locks that process holds. The second begins when the test says so. */
  async function threads(world, ...args) {
    const [first, second] = [1, 2].map(() => codex({ home: world.home, cwd: world.root }));
    const start = (options) => startProcess(world, { cwd: world.root, env: world.env, ...options });
    await start({ title: 'codex', args, lock: [first.lock, second.lock] });
    const terminal = await start({ title: 'codex' });
    async function begin(thread) {
      await untilClocksAgree();
      thread.begin();
      thread.prompt('Work');
    }
    await begin(first);
    first.idle('Done.');
    return { first, second, terminal, start, begin };
  }

  test('the daemon passes the work on where one terminal shows both, and that is remembered', async ({ world }) => {
    const { first, second, terminal, begin } = await threads(world, 'app-server', '--managed-daemon');
    await begin(second);
    expect(holderOf(world, first)).toBe(second.id);

    await terminal.kill();
    expect(holderOf(world, first)).toBe(second.id);
  });

  test('they are peers where each has a terminal', async ({ world }) => {
    const { first, second, start, begin } = await threads(world, 'app-server', '--managed-daemon');
    await start({ title: 'codex' });
    await begin(second);

    expect(holderOf(world, first)).toBe(first.id);
  });

  test("they are peers in an editor's server", async ({ world }) => {
    const { first, second, begin } = await threads(world, 'app-server');
    await begin(second);

    expect(holderOf(world, first)).toBe(first.id);
  });
});
