// Random sessions edit, run scripts and fixers, commit, stash and discard in a real repository.
// ELBOWROOM_TEST_CASES and ELBOWROOM_TEST_SEED widen the run.
import { appendFileSync, cpSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { beforeAll, test } from 'vitest';
import { baseOf, FILES, Play } from './model-play.js';
import { gitIn, NAMES } from './model-stage.js';
import { ModelFile } from './model.js';

const [template, root] = ['template', 'shop'].map((name) => join(process.env.HOME, name));
const SETTINGS = '[user]\nname = Demo\nemail = demo@example.com\n[maintenance]\nauto = false\n';

const OWN_WORK = ['diffOwn', 'addOwn', 'commitOwn', 'discardOwn'];
const KINDS = [...Array(14).fill('edit'), 'fix', 'fix', 'test', 'commit', 'restore', 'stash', 'pop', ...OWN_WORK];

const stepOf = (kinds) =>
  fc.record({
    kind: fc.constantFrom(...kinds),
    who: fc.constantFrom('ann', ...NAMES),
    file: fc.constantFrom('a.js', 'a.js', ...FILES),
    place: fc.nat(7),
    shape: fc.constantFrom('above', 'below', 'replace', 'delete'),
    tool: fc.constantFrom('edit', 'edit', 'write', 'sed', 'python', 'node'),
    isLong: fc.boolean(),
    isSeen: fc.boolean(),
  });

/** Steps in a.js are written as `kind who [place shape tool] [long] [seen]`, with commas between them. */
const parse = (play) =>
  play.split(', ').map((row) => {
    const [isLong, isSeen] = [' long', ' seen'].map((flag) => row.includes(flag));
    const [kind, who, place = 0, shape, tool = 'edit'] = row.replace(/ long| seen/g, '').split(' ');
    return { kind, who, file: 'a.js', place: Number(place), shape, tool, isLong, isSeen };
  });

/** Plays that are too rare for a short run to find. */
const RARE = [
  'edit ann 0 above sed seen, edit cy 0 above sed seen, edit ann 0 above, edit ann 0 above, commitOwn ann, restore ann',
  'edit ann 0 above, edit ann 0 delete, edit bob 0 above, edit ann 0 delete, commitOwn bob, restore ann',
  'edit bob 0 above, stash bob, pop bob, edit ann 0 above write, restore ann',
  'edit bob 0 replace, stash bob, pop bob, edit ann 2 below write, commit ann',
  'edit ann 0 above, edit ann 0 delete, edit bob 0 delete, commitOwn bob, commit cy',
  'edit ann 7 below, edit ann 4 above, commitOwn ann, edit cy 5 above sed seen, stash ann, stash ann, restore cy',
  'edit bob 7 below node, edit ann 4 below sed long, commitOwn ann',
  'edit cy 1 delete python long, edit ann 6 replace python seen, fix ann 2, discardOwn ann',
  'edit bob 6 above python long, edit cy 1 above edit seen, fix ann 0, commitOwn cy',
  'edit ann 5 above sed seen, stash ann, edit bob 1 above sed long seen, addOwn ann',
  'edit cy 6 replace, fix ann 7, edit ann 2 above, addOwn cy',
  'edit ann 2 replace, edit cy 2 above, discardOwn ann, addOwn bob',
  'edit bob 4 below node, edit ann 7 above sed, commitOwn ann',
  'edit cy 0 above python long, edit ann 1 delete sed, commit cy',
  'edit bob 1 above, edit ann 0 below sed, edit ann 0 above, fix ann 0, discardOwn ann',
];

beforeAll(() => {
  mkdirSync(root);
  for (const file of FILES) writeFileSync(join(root, file), new ModelFile(baseOf(file)).text);
  gitIn(root, 'init', '-q', '--template=');
  appendFileSync(join(root, '.git/config'), SETTINGS);
  gitIn(root, 'add', '-A');
  gitIn(root, 'commit', '-qm', 'Start');
  mkdirSync(join(root, '.git/elbowroom'));
  writeFileSync(join(root, '.git/elbowroom/guarded'), '');
  cpSync(root, template, { recursive: true });
});

async function play(steps) {
  rmSync(root, { recursive: true });
  cpSync(template, root, { recursive: true });
  await new Play(root).run(steps);
}

test.for(RARE)('%s', (steps) => play(parse(steps)));

test('no peer’s line is swept or lost, and no command on one’s own lines is refused', { timeout: 0 }, async () => {
  const { ELBOWROOM_TEST_CASES: cases = 10, ELBOWROOM_TEST_SEED: seed = 1 } = process.env;
  const steps = fc.array(stepOf(KINDS), { minLength: 2, maxLength: 8, size: 'max' });
  const last = stepOf(['commit', 'commit', 'restore', 'restore', ...OWN_WORK]);
  const property = fc.asyncProperty(steps, last, (first, final) => play([...first, final]));
  await fc.assert(property, { numRuns: Number(cases), seed: Number(seed), includeErrorInReport: true });
});
