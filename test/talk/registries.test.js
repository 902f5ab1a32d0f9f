// Against stand-ins that follow descriptions of the programs' source. The real programs are not run.
import { once } from 'node:events';
import { appendFileSync, mkdirSync, readdirSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { dirname } from 'node:path';
import { createInterface } from 'node:readline';
import { expect, test } from '../support/test.js';

const COMS_ID = '01JC0MS0000000000000000ANN';
const HERDR = '../home/.config/herdr/herdr.sock';

/** Answers each request line with what `respond` gives, or never if that is undefined. Returns the requests. */
async function serve(world, path, respond) {
  const requests = [];
  const server = createServer((socket) => {
    createInterface({ input: socket })
      .on('error', () => {})
      .once('line', (line) => {
        requests.push(JSON.parse(line));
        const answer = respond(requests.at(-1));
        if (answer) socket.end(`${JSON.stringify(answer)}\n`);
      });
  });
  mkdirSync(dirname(world.path(path)), { recursive: true });
  await once(server.listen(world.path(path)), 'listening');
  world.cleanups.push(() => void server.close());
  return requests;
}

function installAoe(world, script) {
  world.put('../bin/aoe', `#!/bin/sh\n[ "$*" = 'list --json --all' ] || exit 2\n${script}\n`, 0o755);
  world.env.PATH = `${world.path('../bin')}:${world.env.PATH}`;
}

async function comsPeer(world, session, { respond = () => undefined, ...fields } = {}) {
  const ann = await session('pi');
  const data = { event: 'boot', session_id: COMS_ID, name: 'planner', project: 'default' };
  const row = { type: 'custom', customType: 'coms-log', data, id: 'c0', timestamp: new Date().toISOString() };
  appendFileSync(ann.log, `${JSON.stringify(row)}\n`);
  const endpoint = world.path('../coms.sock');
  const entry = {
    session_id: COMS_ID,
    name: 'planner',
    pid: process.pid,
    endpoint,
    explicit: false,
    version: 1,
    ...fields,
  };
  world.put('../home/.pi/coms/projects/default/agents/planner.json', JSON.stringify(entry, null, 2));
  world.put('../home/.pi/coms/projects/default/agents/broken.json', '{');
  return { ann, requests: await serve(world, endpoint, respond) };
}

test("peers adds a session's coms name, Agent of Empires id and herdr pane", async ({ world, session }) => {
  const { ann } = await comsPeer(world, session);
  const bob = await session('claude-code');
  const row = { path: world.root, tool: 'claude', profile: 'work' };
  const rows = [{ ...row, id: 'old', state: 'trashed' }, { ...row, id: 'a1b2', state: 'live' }, 'junk'];
  installAoe(world, `echo '${JSON.stringify(rows)}'`);
  const agents = [
    { pane_id: 'w1:p1', agent_status: 'blocked', agent_session: { kind: 'id', value: bob.id } },
    { pane_id: 'w1:p2', agent_status: 'working', agent: 'pi', cwd: world.root },
  ];
  const requests = await serve(world, HERDR, ({ id }) => ({ id, result: { type: 'agent_list', agents } }));

  const peers = await world.json('peers');

  expect(peers.find(({ id }) => id === ann.id)).toMatchObject({ coms: { name: 'planner' }, herdr: { pane: 'w1:p2' } });
  expect(peers.find(({ id }) => id === bob.id)).toMatchObject({
    aoe: { id: 'a1b2', profile: 'work' },
    herdr: { pane: 'w1:p1', state: 'blocked' },
  });
  expect(requests).toEqual([{ id: expect.any(String), method: 'agent.list', params: {} }]);
  expect(await world.must('elbowroom peers')).toMatch(/herdr +pane w1:p1, blocked/);
});

test("two sessions in one folder are told apart by aoe's variable, and never by guessing", async ({
  world,
  session,
}) => {
  const row = (id) => ({ id, path: world.root, tool: 'claude', profile: 'work', state: 'live' });
  installAoe(world, `echo '${JSON.stringify(['a1', 'b2', 'c3'].map(row))}'`);
  await session('claude-code');
  world.env.AOE_INSTANCE_ID = 'b2';
  const bob = await session('claude-code');

  const listed = (await world.json('peers')).filter(({ aoe }) => aoe);

  expect(listed).toMatchObject([{ id: bob.id, aoe: { id: 'b2', profile: 'work' } }]);
});

test('a row of an aoe that prints no state is live', async ({ world, session }) => {
  await session('claude-code');
  installAoe(world, `echo '${JSON.stringify([{ id: 'a1', path: world.root, tool: 'claude', profile: 'work' }])}'`);

  expect(await world.json('peers')).toMatchObject([{ aoe: { id: 'a1', profile: 'work' } }]);
});

test("an explicit coms peer's name is hidden", async ({ world, session }) => {
  await comsPeer(world, session, { explicit: true });

  expect(await world.must('elbowroom peers; elbowroom peers --json')).not.toContain('planner');
});

test.for([
  ['slow', 'exec sleep 600', () => undefined],
  ['broken', 'exit 1', ({ id }) => ({ id, error: { code: 'invalid_request', message: 'no' } })],
  ['empty', 'echo No profiles found.', () => 'junk'],
])('a registry that is %s is skipped', async ([, script, respond], { world, session }) => {
  const ann = await session('claude-code');
  installAoe(world, script);
  await serve(world, HERDR, respond);

  const [peer] = await world.json('peers');

  expect(peer.id).toBe(ann.id);
  expect(Object.keys(peer)).toEqual(['id', 'agent', 'cwd', 'title', 'status', 'parent']);
});

test('--wake hands a coms peer the message, and a plain send does not', async ({ world, session }) => {
  const { ann, requests } = await comsPeer(world, session, { respond: ({ msg_id }) => ({ type: 'ack', msg_id }) });

  await world.must(`elbowroom send ${ann.id} Later; elbowroom send --wake ${ann.id} Now`);

  expect(requests).toMatchObject([
    {
      type: 'prompt',
      msg_id: expect.stringMatching(/^[0-9A-HJKMNP-TV-Z]{26}$/),
      sender_session: expect.any(String),
      sender_endpoint: expect.any(String),
      hops: 0,
      prompt: expect.stringMatching(/not your user's[^]*"Now"/),
    },
  ]);
  expect(JSON.parse((await ann.sh('elbowroom inbox --json')).stdout)).toMatchObject([{ text: 'Later' }]);
});

/** Accepts the prompt, and sends the outcome of its turn to the sender's socket, after a response to another prompt. */
const answering =
  (outcome) =>
  ({ msg_id, sender_endpoint }) => {
    const send = (fields) =>
      connect(sender_endpoint)
        .resume()
        .end(`${JSON.stringify({ type: 'response', ...fields })}\n`);
    send({ msg_id: 'another', response: 'Not this one.' }).on('close', () => send({ msg_id, ...outcome }));
    return { type: 'ack', msg_id };
  };

test.for([
  ['words', { response: 'The reduced one.', error: null }, 0, '"The reduced one."'],
  ['data', { response: { rate: 5 }, error: null }, 0, String.raw`"{\"rate\":5}"`],
  ['an error', { response: null, error: 'out of credit' }, 1, 'was woken, but failed: out of credit'],
])('--wake --await gets the %s that a turn ends with', async ([, outcome, status, words], { world, session }) => {
  const { ann } = await comsPeer(world, session, { respond: answering(outcome) });
  const sockets = world.path('../home/.pi/coms/sockets');
  mkdirSync(sockets);

  const sent = await world.sh(`elbowroom send --wake --await ${ann.id} 'Which rate?'`);

  expect(sent).toMatchObject({ status, told: expect.stringContaining(words) });
  expect(sent.told).not.toContain('Not this one');
  expect(readdirSync(sockets)).toEqual([]);
});

test.for([
  ['refuses', ({ msg_id }) => ({ type: 'nack', msg_id, error: 'busy' })],
  ['stays silent', () => undefined],
])('where a coms peer %s, the message goes to its inbox', async ([, respond], { world, session }) => {
  const { ann } = await comsPeer(world, session, { respond });

  expect(await world.must(`elbowroom send --wake ${ann.id} Now`)).toContain('It was not woken');
  expect((await ann.sh('elbowroom inbox')).stdout).toContain('"Now"');
});
