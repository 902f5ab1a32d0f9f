import { present } from '../../src/ownership/weave/weave.ts';
import { expect, test } from '../support/test.js';
import { numbered } from '../support/world.js';
import { openOwnership, stateOf } from './support.js';

/** Stores src/cart.js scrambled, as git-crypt would. */
const SCRAMBLE = `git config filter.scramble.clean 'tr a-y b-z' && git config filter.scramble.smudge 'tr b-z a-y'
  echo 'src/cart.js filter=scramble' > .gitattributes
  git add --renormalize . && git add -A && git commit -qm Scramble && sleep 0.03`;

test('a file under a filter is owned whole, by every session that edited it', async ({ world, session }) => {
  await world.must(SCRAMBLE);
  const [ann, bob] = [await session('pi'), await session('claude-code')];
  await ann.touch('cart', 3, 'ANNS');
  expect(stateOf(world, { ann, bob }).changes).toEqual(['file ann']);

  await bob.sh("sed -i 's/cart9 = 9/cart9 = BOBS/' src/cart.js");
  expect(stateOf(world, { ann, bob }).changes).toEqual(['file ann+bob']);

  const history = openOwnership(world).ownership.weaveAgainst(world.path('src/cart.js'), Buffer.from(numbered('cart')));
  expect(present(history).flatMap(({ mark }) => mark?.owners ?? [])).toEqual([ann.id, bob.id]);
});

test.for([
  ['as git leaves the index', 'true'],
  ['with an index that has no file times', 'git read-tree HEAD'],
])('it is no longer at stake once committed, %s', async ([, afterwards], { world, session }) => {
  await world.must(SCRAMBLE);
  const ann = await session('pi');
  await ann.touch('cart', 3, 'ANNS');
  await ann.sh(`git commit -qam Cart && ${afterwards} && touch src/cart.js`);

  expect(stateOf(world, { ann })).toEqual({ changes: [], vanished: 0 });
});

test('an edit made after the file was staged is not spent by that commit', async ({ world, session }) => {
  await world.must(SCRAMBLE);
  const [ann, bob] = [await session('pi'), await session('claude-code')];
  await ann.touch('cart', 3, 'ANNS');
  await ann.sh('git add src/cart.js');
  await bob.touch('cart', 9, 'BOBS');
  await ann.sh('git commit -qm Cart');

  expect(stateOf(world, { ann, bob }).changes).toEqual(['file bob']);
});

test('timing gives it to nobody, and a person’s change is a person’s', async ({ world, session }) => {
  await world.must(SCRAMBLE);
  world.put('../generate.sh', 'echo made >> src/cart.js\n');
  const ann = await session('pi');
  await ann.sh('sh ../generate.sh');
  expect(stateOf(world, { ann }).changes).toEqual(['file nobody']);

  await world.must('sleep 0.03; echo more >> src/cart.js');
  expect(stateOf(world, { ann }).changes).toEqual(['file person']);
});

test('an attribute that names no configured filter changes nothing', async ({ world, session }) => {
  await world.must("git config filter.other.clean cat && echo '*.js filter=absent' > .git/info/attributes");
  const ann = await session('pi');
  await ann.touch('cart', 3, 'ANNS');

  expect(stateOf(world, { ann }).changes).toEqual(['-3 ann', '+3 ann']);
});
