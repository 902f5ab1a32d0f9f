// Channels that are rooms of set-agent-comm, laid out as its source describes them.
import { existsSync } from 'node:fs';
import { parseEntries } from '../../src/messages/channel-entry.ts';
import { seatOf } from '../../src/messages/rooms.ts';
import { expect, test } from '../support/test.js';
import { advisoryTexts, configure, list } from './places.js';

const STORE = '../home/.local/share/set-agent-comm';
const ROOM = `${STORE}/channels/team`;
const AT = '2026-08-17T10:00:00.000+02:00';
const ID = '3f9c01aa-77d2-4c44-893b-0f3aee153c38';
const fact = (body) => `## ${AT} — FACT\n${body}\n`;

test.for([
  ['## 2026-08-17T07:58:11Z — deploy failed'],
  ['## 2026-08-17T07:58:11Z — WARNING'],
  ['## 2026-08-17T07:58:11Z — FACT or fiction'],
])('the line "%s" is part of the entry above it', ([line]) => {
  const body = `From the log:\n${line}\nDo not migrate yet.`;
  expect(parseEntries(fact(body))).toEqual([{ at: AT, type: 'FACT', to: [], body }]);
});

test('a header needs no spaces around its arrow, and may cite any text', () => {
  expect(parseEntries(`## ${AT} — ANSWER→api#1,web(re: the (first question)\nYes.\n`)).toEqual([
    { at: AT, type: 'ANSWER', to: ['api#1', 'web'], re: 'the (first question', body: 'Yes.' },
  ]);
});

test.for([
  ['the start of its id', ['shop#3f9c01aa', 'api#77d2b0c4'], {}, 'shop#3f9c01aa'],
  ['more of its id, after a clash', ['shop#3f9c01aa', 'shop#3f9c01aa-77d'], {}, 'shop#3f9c01aa-77d'],
  ['the registry', ['shop#11111111'], { 'shop#11111111': { session: ID } }, 'shop#11111111'],
  ["its window's process", ['shop#11111111'], { 'shop#11111111': { session: 'cleared', owner: 42 } }, 'shop#11111111'],
  [
    "nothing, if that is another's",
    ['shop#3f9c01aa'],
    { 'shop#3f9c01aa': { session: '3f9c01aa-0', owner: 7 } },
    undefined,
  ],
  ['nothing, if it leads out of the room', [], { '../x#3f9c01aa': { session: ID } }, undefined],
])("a session's seat is found by %s", ([, files, seats, seat], { world }) => {
  for (const name of files) world.put(`${ROOM}/${name}.md`, '');
  world.put(`${STORE}/registry.json`, JSON.stringify({ agents: { shop: { seats } } }));

  expect(seatOf(world.path(ROOM), { id: ID, host: { pid: 42 } })).toBe(seat);
});

test('a session writes to its seat, and is not shown that as unread', async ({ world, session }) => {
  configure(world, { channels: [world.path(ROOM)] });
  const ann = await session('claude-code');
  const seat = `shop#${ann.id.slice(0, 8)}.md`;
  world.put(`${ROOM}/${seat}`, fact('The cart is mine.'));
  world.put(`${ROOM}/api#77d2b0c4.md`, fact('Invoices are frozen.'));

  await ann.sh("elbowroom channel post --channel team 'The cart is done.'");
  const unread = JSON.parse((await ann.sh('elbowroom channel read --channel team --json')).stdout);

  expect(list(world, ROOM)).toEqual(['README.md', 'api#77d2b0c4.md', seat]);
  expect(parseEntries(world.text(`${ROOM}/${seat}`)).at(-1).body).toBe('The cart is done.');
  expect(unread.map(({ body }) => body)).toEqual(['Invoices are frozen.']);
});

test('neither an advisory nor a post reopens an archived room', async ({ world, session }) => {
  configure(world, { channels: [world.path(ROOM)] });
  world.put(`${STORE}/channels/.archive/team/api#77d2b0c4.md`, fact('Done here.'));
  await world.guard();
  const [ann, bob] = [await session('pi'), await session('pi')];
  await ann.touch('cart', 3, 'ANNS');

  await bob.sh('git commit -am All');
  const posted = await world.sh('elbowroom channel post --channel team Hello');

  expect(advisoryTexts(world)).toHaveLength(1);
  expect(list(world, '.git/elbowroom/outbox')).toEqual([]);
  expect(existsSync(world.path(ROOM))).toBe(false);
  expect(world.shown(posted)).toMatchInlineSnapshot(`
    "exit 1
    elbowroom: error: set-agent-comm has archived <world>/home/.local/share/set-agent-comm/channels/team.
    To open it again: sac rooms --restore team
    "
  `);
});
