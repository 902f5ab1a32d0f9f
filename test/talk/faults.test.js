import { mkdirSync, rmSync } from 'node:fs';
import { expect, test } from '../support/test.js';
import { advisoryTexts, BOARD, boardLine, boardTexts, DATA, list, ownChannel } from './places.js';
import { createPoster } from './poster.js';

const LATER = { CLOCK_AHEAD: '60000' };
const OUTBOX = '.git/elbowroom/outbox';

const fullBoard = () => boardLine('x'.repeat(200)).repeat(4200);

/** Strikes the first file operation, then the second, and so on, until one run is left alone. */
async function atEveryStep(FAULT, attempt) {
  let step = 0;
  while ((await attempt(`step-${++step}`, { FAULT, FAULT_AT: String(step) })) === 'struck');
  expect(step).toBeGreaterThan(3);
}

test.for(['kill', 'full-disk'])('an advisory arrives once, whichever step a %s hits', async (fault, { world }) => {
  const run = createPoster(world);
  const posted = [];
  mkdirSync(world.path(OUTBOX), { recursive: true });
  await atEveryStep(fault, async (name, env) => {
    const text = `${name} ${'of a long advisory '.repeat(10)}ends here`;
    const outcome = await run(['advise', text], env);
    await run(['flush'], LATER);
    // Until the parcel has been written and renamed into the outbox, there is nothing to finish.
    if (Number(env.FAULT_AT) <= 2) await run(['advise', text]);
    posted.push(text);

    expect(boardTexts(world)).toEqual(posted);
    expect(advisoryTexts(world)).toEqual(posted);
    expect(list(world, OUTBOX)).toEqual([]);
    await run(['advise', text]);
    expect(boardTexts(world)).toEqual(posted);
    return outcome;
  });
});

test('a warning arrives once, whichever step a kill hits', async ({ world }) => {
  const run = createPoster(world);
  await atEveryStep('kill', async (text, env) => {
    const outcome = await run(['tell', text], env);
    const first = await run(['take']);
    await run(['tell', text]);
    expect(first + (await run(['take'], LATER))).toBe(`${text}\n`);
    return outcome;
  });
});

test('a compaction that is killed loses nothing, and the next writer does it', async ({ world }) => {
  const run = createPoster(world);
  await atEveryStep('kill', async (text, env) => {
    world.put(BOARD, fullBoard() + boardLine('earlier'));
    const outcome = await run(['notes', text, '1'], env);
    await run(['notes', 'next', '1']);

    const own = text === 'step-1' ? [] : [`${text}-0`];
    expect(boardTexts(world).filter((each) => !each.startsWith('x'))).toEqual(['earlier', ...own, 'next-0']);
    expect(boardTexts(world).length).toBeLessThan(510);
    expect(list(world, DATA)).toEqual(['board.jsonl']);
    return outcome;
  });
});

test('fifty writers at once lose nothing, while the board is compacted under them', async ({ world }) => {
  const run = createPoster(world);
  world.put(BOARD, boardLine('x'.repeat(200)).repeat(4060));
  const writers = Array.from({ length: 50 }, (_, index) => `writer${index}`);

  await Promise.all(writers.map((writer) => run(['notes', writer, '8'])));

  const expected = writers.flatMap((writer) => Array.from({ length: 8 }, (_, index) => `${writer}-${index}`));
  const texts = boardTexts(world);
  expect(texts.filter((text) => text.startsWith('writer')).sort()).toEqual(expected.sort());
  expect(texts.length).toBeLessThan(1000);
});

test('twenty processes that report one event post it once', async ({ world }) => {
  const run = createPoster(world);

  await Promise.all(Array.from({ length: 20 }, () => run(['advise', 'Two writers'])));

  expect(boardTexts(world)).toEqual(['Two writers']);
  expect(advisoryTexts(world)).toEqual(['Two writers']);
});

test('readers at the same time each get a warning that no other gets', async ({ world }) => {
  const run = createPoster(world);
  const warnings = ['a', 'b', 'c', 'd', 'e', 'f'];
  await Promise.all(warnings.map((text) => run(['tell', text])));

  const taken = await Promise.all(warnings.map(() => run(['take'])));

  expect(taken.join('').split('\n').filter(Boolean).sort()).toEqual(warnings);
});

test('what reached the board is not repeated when the channel becomes writable', async ({ world }) => {
  const run = createPoster(world);
  world.put(`${DATA}/channels`, 'a file in the way');
  await run(['advise', 'Blocked']);
  expect(boardTexts(world)).toEqual(['Blocked']);

  rmSync(world.path(`${DATA}/channels`));
  world.put(BOARD, '');
  await run(['flush']);

  expect(boardTexts(world)).toEqual([]);
  expect(advisoryTexts(world)).toEqual(['Blocked']);
});

test("another program's lock on a channel file is waited for, unless it is stale", async ({ world }) => {
  const run = createPoster(world);
  await run(['advise', 'First']);
  world.put(`${ownChannel(world)}/elbowroom.md.lock/holder`, '');

  await run(['advise', 'Second']);
  expect(advisoryTexts(world)).toEqual(['First']);

  await run(['flush'], LATER);
  expect(advisoryTexts(world)).toEqual(['First', 'Second']);
});

test('a parcel cannot choose a file to write, and a damaged one is cleared', async ({ world }) => {
  const entry = { at: '2026-01-01T00:00:00Z', type: 'FACT', to: [], body: 'Stray' };
  const deliveries = [
    { kind: 'entry', channel: world.path('../outside'), writer: 'ann', entry },
    { kind: 'entry', channel: world.path('../outside'), writer: '../../ann', entry },
    { kind: 'letter', session: 'ann', letter: { id: '../../escape', at: 1, text: 'Stray' } },
  ];
  world.put(`${OUTBOX}/a.json`, JSON.stringify({ v: 1, at: Date.now(), deliveries }));
  world.put(`${OUTBOX}/b.json`, '{"v":1,"at"');

  await createPoster(world)(['flush']);

  expect(list(world, '../outside')).toEqual([]);
  expect(list(world, DATA)).toEqual(['channels']);
  expect(list(world, ownChannel(world))).toEqual(['README.md', 'ann.md']);
  expect(list(world, OUTBOX)).toEqual([]);
});
