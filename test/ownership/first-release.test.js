// What the first release stored during a day's work opens whole. test/fixtures/release-1/record.js made the fixture.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { keyOf } from '../../src/files/key.ts';
import { expect, test } from '../support/test.js';
import { stateOf } from './support.js';

const FIXTURE = join(import.meta.dirname, '../fixtures/release-1/workday');
const RECORDING = readFileSync(join(FIXTURE, 'recording.json'), 'utf8');
const PLACES = {
  files: '.',
  state: '.git/elbowroom',
  data: '../home/.local/share/elbowroom',
  config: '../home/.config/elbowroom',
};

/** What the records and their file names say of the place and the sessions. */
function namesOf({ dir, ann, bob, commit }) {
  const channelKey = keyOf(`${dir}/shop/.git`).slice(0, 8);
  const readPosition = keyOf(`${dir}/home/.local/share/elbowroom/channels/shop-${channelKey} claude-code-${bob}`);
  const files = ['', '/src/cart.js', '/src/tax.js', '/made.txt'].map((name) => keyOf(`${dir}/shop${name}`));
  return [dir, ann, bob, commit, channelKey, readPosition, ...files];
}

/** Moves a text into this world, and to a minute ago, since records expire. Ids start with a time in base 36. */
function moverTo(here) {
  const recording = JSON.parse(RECORDING);
  const [olds, news] = [namesOf(recording), namesOf(here)];
  const shift = Date.now() - 60_000 - recording.at;
  const idTime = new RegExp(`\\b${recording.at.toString(36).slice(0, 3)}\\w{5}`, 'g');
  const move = (text) =>
    olds.reduce(
      (rest, old, index) => rest.replaceAll(old, news[index]),
      text
        .replace(/\b\d{13}\b/g, (time) => Number(time) + shift)
        .replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, (time) => new Date(Date.parse(time) + shift).toISOString())
        .replace(idTime, (time) => (parseInt(time, 36) + shift).toString(36)),
    );
  // A read position names the last entry that was read by its checksum.
  for (const entry of recording.answers['channel read --all'].map((one) =>
    JSON.stringify({ ...one, writer: undefined }),
  )) {
    news.push(keyOf(move(entry)));
    olds.push(keyOf(entry));
  }
  return move;
}

async function openWorkday(world, session) {
  world.put('.elbowroomrc.yaml', readFileSync(join(FIXTURE, 'files/.elbowroomrc.yaml')));
  const commit = (await world.must('git add -A && git commit -qm Configure && git rev-parse HEAD')).trim();
  await world.guard('hooks');
  const [ann, bob] = [await session('pi'), await session('claude-code')];
  const move = moverTo({ dir: world.dir, ann: ann.id, bob: bob.id, commit });
  for (const [from, to] of Object.entries(PLACES)) {
    for (const name of readdirSync(join(FIXTURE, from), { recursive: true })) {
      const path = join(FIXTURE, from, name);
      if (statSync(path).isFile()) world.put(join(to, move(name)), move(readFileSync(path, 'utf8')));
    }
  }
  // A record's format version is no part of an answer.
  const { answers } = JSON.parse(move(RECORDING));
  return { ann, bob, answers };
}

test('each query answers as that release did, and lost work is restored', async ({ world, session }) => {
  const { ann, bob, answers } = await openWorkday(world, session);

  for (const [query, answer] of Object.entries(answers)) expect(await world.json(query), query).toMatchObject(answer);
  expect(stateOf(world, { ann, bob }, 'made.txt')).toEqual({ changes: ['+1 ann'], vanished: 1 });

  await world.must('elbowroom restore made.txt src/tax.js');
  expect(world.text('made.txt')).toBe('first\nsecond\n');
  expect(world.text('src/tax.js')).toContain("tax5 = 'LOST'");
  expect(stateOf(world, { ann, bob }, 'src/tax.js')).toEqual({ changes: ['-5 ann', '+5 ann'], vanished: 0 });
});

test('its letters are delivered, and its claims, authors and settings hold', async ({ world, session }) => {
  const { ann, bob } = await openWorkday(world, session);
  const toldOf = async (who, command) => (await who.sh(command)).told;

  expect(await toldOf(ann, 'elbowroom inbox')).toContain('$ elbowroom restore made.txt src/tax.js');
  expect(await toldOf(bob, 'true')).toContain('LETTER');
  expect(await world.must('elbowroom inbox')).toContain('REPORT');
  const unread = JSON.parse((await bob.sh('elbowroom channel read --json')).stdout);
  expect(unread.map(({ body }) => body)).toEqual(['UNREAD']);

  expect(await toldOf(bob, 'mkdir docs; echo more > docs/guide.md')).toMatch(/blocked \[claimed\][^]*RESERVED/);
  expect(await toldOf(ann, 'elbowroom check "echo more >> README.md"')).toMatch(/blocked \[claimed\][^]*EDITING/);
  expect(await toldOf(bob, 'git commit --amend --only -m Mine')).toContain('blocked [rewrite]');

  await bob.sh('elbowroom commit -m Cart');
  expect(await Promise.all(['BOBS', 'ANNS', 'first'].map((mark) => world.isCommitted(mark)))).toEqual([
    true,
    false,
    false,
  ]);

  // The user's settings turn `discard-unowned` off, and the repository's make `discard` a warning.
  world.put('src/config.js', 'HUMANS\n');
  expect(await toldOf(bob, 'git restore src/config.js')).toBe('');
  expect(await toldOf(bob, 'git restore src/cart.js')).toContain('warning [discard]');
});
