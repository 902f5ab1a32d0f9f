import { expect, test } from '../support/test.js';
import { advisoryTexts, configure, list, ownChannel } from './places.js';
import { createPoster } from './poster.js';

const ROOM = '../home/room';
const entry = (day, type, body) => `## 2026-01-0${day}T10:00:00+01:00 — ${type}\n${body}\n\n`;
const bodies = async (world, options = '') =>
  (await world.json(`channel read --channel room ${options}`)).map(({ body }) => body);

test('each writer has its own file, and an answer cites its question', async ({ world, session }) => {
  const ann = await session('codex');

  await ann.sh("elbowroom channel post --type kérdés --to person,bob 'Which rate?'");
  const [question] = await world.json('channel read');
  await world.must(`elbowroom channel post --re ${question.at} 27%`);

  const channel = ownChannel(world);
  expect(list(world, channel)).toEqual(['README.md', `codex-${ann.id}.md`, 'person.md']);
  expect(world.text(`${channel}/codex-${ann.id}.md`)).toBe(`## ${question.at} — KÉRDÉS → person, bob\nWhich rate?\n`);
  expect(question).toMatchObject({ type: 'QUESTION', to: ['person', 'bob'], writer: `codex-${ann.id}` });
  const seenByAnn = JSON.parse((await ann.sh('elbowroom channel read --json')).stdout);
  expect(seenByAnn).toMatchObject([{ type: 'ANSWER', re: question.at, body: '27%' }]);
});

test('the read position outlasts the process, and a change of line ends', async ({ world }) => {
  configure(world, { channels: ['~/room'] });
  const first = entry(1, 'TÉNY', 'One') + entry(3, 'REQUEST', 'Three');
  world.put(`${ROOM}/ann.md`, first);
  world.put(`${ROOM}/bob.md`, entry(2, 'FACT', 'Two'));
  world.put(`${ROOM}/README.md`, entry(1, 'FACT', 'An example'));

  expect(await bodies(world, '--limit 2')).toEqual(['One', 'Two']);
  expect(await bodies(world)).toEqual(['Three']);
  world.put(`${ROOM}/ann.md`, `\uFEFF${first}${entry(1, 'FACT', 'Late')}`.replaceAll('\n', '\r\n'));
  expect(await bodies(world, '--all')).toHaveLength(4);
  expect(await bodies(world)).toEqual(['Late']);
  expect(await bodies(world)).toEqual([]);
});

test('catching up shows the tail and posts how far it has read', async ({ world }) => {
  configure(world, { channels: ['~/room'] });
  world.put(`${ROOM}/ann.md`, entry(1, 'FACT', 'One') + entry(2, 'FACT', 'Two'));

  expect(await bodies(world, '--catch-up --limit 1')).toEqual(['Two']);

  expect(world.text(`${ROOM}/person.md`)).toMatch(/— FACT\n.*read up to 2026-01-02T10:00:00\+01:00/);
  expect(await bodies(world)).toEqual([]);
});

test.for(['Moved to `../new room`.', '# Moved\r\n\r\n~/new room\r\n', 'The channel is now `new room`'])(
  'a channel is followed to the folder that MOVED.md names: %j',
  async (notice, { world }) => {
    configure(world, { channels: ['~/room'] });
    world.put(`${ROOM}/ann.md`, entry(1, 'FACT', 'Before'));
    world.put(`${ROOM}/MOVED.md`, notice);
    world.put('../home/new room/ann.md', entry(2, 'FACT', 'After'));

    await world.must('elbowroom channel post --channel room Here');

    expect(list(world, ROOM)).toEqual(['MOVED.md', 'ann.md']);
    expect(world.text('../home/new room/person.md')).toContain('Here');
    expect(await bodies(world)).toEqual(['Before', 'After']);
  },
);

test('channels that have moved to each other refuse a post', async ({ world }) => {
  configure(world, { channels: ['~/room'] });
  world.put(`${ROOM}/MOVED.md`, '../hall');
  world.put('../home/hall/MOVED.md', '../room');

  const { status, stderr } = await world.sh('elbowroom channel post --channel room Hello');

  expect(status).toBe(1);
  expect(stderr).toContain('MOVED.md');
});

test("advisories also go to the user's channels, whose README is kept", async ({ world }) => {
  configure(world, { channels: ['~/room'] });
  world.put(`${ROOM}/README.md`, 'Theirs');
  const run = createPoster(world);

  await run(['advise', 'Two writers']);

  expect(advisoryTexts(world, ROOM)).toEqual(['Two writers']);
  expect(advisoryTexts(world)).toEqual(['Two writers']);
  expect(world.text(`${ROOM}/README.md`)).toBe('Theirs');
});

test.for(['--type WARNING', '--type ANSWER', "--re 'x) — FACT'", "--to $'ann\\n## x'", '--channel ../elsewhere'])(
  'a post with %s is refused',
  async (options, { world }) => {
    expect((await world.sh(`elbowroom channel post ${options} Hello`)).status).toBe(2);
    expect(list(world, ownChannel(world))).toEqual([]);
  },
);
