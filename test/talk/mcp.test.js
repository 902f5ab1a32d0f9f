import { appendFileSync } from 'node:fs';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, test } from '../support/test.js';
import { BOARD } from './places.js';

async function connect(world) {
  const client = new Client({ name: 'test', version: '0' });
  await client.connect(
    new StdioClientTransport({ command: 'elbowroom', args: ['mcp'], cwd: world.root, env: world.env }),
  );
  world.cleanups.push(() => client.close());
  /** `as` is a Codex session, which names itself in each call. */
  async function call(name, args = {}, as = undefined) {
    const { content, isError } = await client.callTool({ name, arguments: args, _meta: as && { threadId: as.id } });
    return `${isError ? 'ERROR ' : ''}${content[0].text}`;
  }
  return { client, call };
}

/** Asks a server that the session's own process starts, with nothing in its environment but `variables`. */
async function whoamiUnder(world, session, variables = '') {
  const params = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'test', version: '0' } };
  const requests = [
    { id: 0, method: 'server/discover' },
    { id: 1, method: 'initialize', params },
    { id: 2, method: 'tools/call', params: { name: 'whoami', arguments: {} } },
  ];
  world.put('../requests', requests.map((request) => `${JSON.stringify({ jsonrpc: '2.0', ...request })}\n`).join(''));
  const { stdout } = await session.sh(`env -i HOME="$HOME" PATH="$PATH" ${variables} elbowroom mcp < ../requests`);
  const replies = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  return replies.find(({ id }) => id === 2).result.content[0].text;
}

test("the tools take agent-cross-session-mcp's arguments, and no others", async ({ world }) => {
  const { client, call } = await connect(world);

  const { tools } = await client.listTools();

  const signature = ({ properties, required = [] }) =>
    Object.entries(properties)
      .map(
        ([name, { type, default: value }]) =>
          `${name}${required.includes(name) ? '' : '?'}: ${type}${value === undefined ? '' : ` = ${value}`}`,
      )
      .join(', ');
  expect(Object.fromEntries(tools.map(({ name, inputSchema }) => [name, signature(inputSchema)]))).toEqual({
    peers:
      'active_within_minutes?: number = 30, limit?: number = 8, include_dormant?: boolean = false, workspace?: string',
    session_detail: 'session_id: string, limit?: number = 30, frames?: number = 24',
    overlaps: 'active_within_minutes?: number = 240, limit?: number = 12',
    announce: 'text: string',
    board: 'limit?: number = 20, since_minutes?: number',
    whoami: '',
    send: 'session_id: string, text: string, await_seconds?: number, wake?: boolean = false',
    inbox: '',
    check: 'command: string, cwd?: string',
    claim: 'globs: array, why?: string',
    diff: 'paths?: array, cwd?: string, session?: string, stat?: boolean',
    commit:
      'message: string, paths?: array, cwd?: string, branch?: string, amend?: boolean, signoff?: boolean, dryRun?: boolean',
  });
  expect(tools.map(({ inputSchema }) => inputSchema.additionalProperties)).toEqual(tools.map(() => false));
  expect(await call('board', { limt: 1 })).toMatch(/^ERROR/);
  expect(await client.callTool({ name: 'board' })).toEqual({ content: [{ type: 'text', text: 'No notes.' }] });
});

test('the queries show what sessions did, as it happens', async ({ world, session }) => {
  const { call } = await connect(world);
  const [ann, bob] = [await session('dsh'), await session('codex', { cwd: 'src' })];
  await ann.touch('cart', 3, 'ANNS');
  await bob.sh('echo // >> cart.js');

  expect(await call('peers', {}, bob)).toContain(`${bob.id}  (you)`);
  expect(await call('peers', { workspace: 'shop/src' })).not.toContain(ann.id);
  expect(await call('peers', { limit: 1 })).toContain('Not shown: 1 session.');
  expect(await call('session_detail', { session_id: ann.id.slice(0, 16) })).toMatch(/wrote +src\/cart.js/);
  expect(await call('session_detail', { session_id: 'nobody' })).toMatch(/^ERROR elbowroom: error: no session/);
  expect(await call('overlaps')).toContain(world.path('src/cart.js'));
  await bob.exit();
  expect(await call('peers')).not.toContain(bob.id);
  expect(await call('peers', { include_dormant: true })).toContain(bob.id);
});

test('a note from a caller that cannot be identified is anonymous, and says so', async ({ world, session }) => {
  await session('claude-code');
  const { call } = await connect(world);

  expect(await call('announce', { text: 'Migrating' })).toContain('anonymous');

  expect(JSON.parse(world.text(BOARD))).toMatchObject({ sessionId: null, text: 'Migrating' });
  expect(await call('board')).toMatch(/anonymous.*\n {2}"Migrating"/);
  expect(await call('inbox')).toMatch(/^ERROR .*could not be identified/);
});

test('one server tells its callers apart, also while one of them waits for an answer', async ({ world, session }) => {
  const [ann, bob] = [await session('codex'), await session('codex')];
  const { call } = await connect(world);

  const asking = call('send', { session_id: bob.id, text: 'Done?', await_seconds: 60 }, ann);
  await expect.poll(() => call('inbox', {}, bob)).toContain('"Done?"');
  await call('send', { session_id: ann.id, text: 'Yes' }, bob);

  expect(await asking).toContain('"Yes"');
  expect(await call('inbox', {}, ann)).toBe('No messages.');
});

test.for(['claude-code', 'dsh', 'pi', 'opencode'])(
  'a server that %s started knows its caller',
  async (agent, { world, session }) => {
    const [ann, bob] = [await session(agent), await session(agent)];
    await ann.idle();

    expect(await whoamiUnder(world, bob)).toContain(`${bob.id}  (you)`);
  },
);

test("after /clear, the id in the server's environment is not believed", async ({ world, session }) => {
  const before = await session('claude-code');
  await before.idle();
  const after = await session('claude-code', { cleared: before });

  expect(await whoamiUnder(world, after, `CLAUDE_CODE_SESSION_ID=${before.id}`)).toContain(`${after.id}  (you)`);
});

test('among busy sessions, the caller is the one whose log shows this very tool in flight', async ({
  world,
  session,
}) => {
  const [ann, bob] = [await session('pi'), await session('pi')];
  const begin = ({ log }, name) => {
    const message = { role: 'assistant', content: [{ type: 'toolCall', id: name, name, arguments: {} }] };
    appendFileSync(log, `${JSON.stringify({ type: 'message', timestamp: new Date().toISOString(), message })}\n`);
  };
  begin(ann, 'mcp__crosssession__whoami');
  begin(bob, 'mcp__crosssession__peers');
  const { call } = await connect(world);

  expect(await call('whoami')).toContain(`${ann.id}  (you)`);
  expect(await call('peers')).toContain(`${bob.id}  (you)`);
});

test('check gives the verdict for its caller, and a claim is part of it', async ({ world, session }) => {
  await world.guard();
  const [ann, bob] = [await session('codex'), await session('codex')];
  await ann.touch('cart', 3, 'ANNS');
  const { call } = await connect(world);

  expect(await call('check', { command: 'git reset --hard' }, bob)).toContain('blocked [discard]');
  expect(await call('check', { command: 'git reset --hard' }, ann)).toBe('Nothing stands in its way.');
  expect(await call('claim', { globs: ['src/tax*'], why: 'New rates' }, ann)).toBe('Claimed src/tax*.');
  expect(await call('check', { command: 'echo x > tax.js', cwd: 'src' }, bob)).toMatch(
    /blocked \[claimed\][^]*New rates/,
  );
  expect(world.text('src/cart.js')).toContain('ANNS');
});
