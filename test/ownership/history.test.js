// What the commands for one's own work need: the earlier texts of a line, and owners that outlast a rewrite of the file.
import { expect, test } from '../support/test.js';
import { numbered } from '../support/world.js';
import { look, openOwnership, stateOf } from './support.js';

/** The changed lines, as `text: writer`, with `removed` or who replaced them. */
function historyOf(world, names, path) {
  const nameOf = ({ writer }) => Object.keys(names).find((name) => names[name].id === writer);
  const fate = ({ removed, replacedBy }) => (removed ? ' removed' : replacedBy ? `, then ${nameOf(replacedBy)}` : '');
  const lines = look(world, path).history.filter(({ mark }) => mark);
  return lines.map((line) => `${line.text}: ${nameOf(line.mark)}${fate(line)}`);
}

test('a shared line keeps each text that it had, until the first is committed', async ({ world, session }) => {
  const [ann, bob] = [await session('pi'), await session('claude-code')];
  await ann.edit('README.md', '# Shop', '# Store');
  await bob.edit('README.md', '# Store', '# Big store');
  expect(historyOf(world, { ann, bob }, 'README.md')).toEqual([
    '# Shop: ann removed',
    '# Store: ann, then bob',
    '# Big store: bob',
  ]);

  await world.must(`git update-index --cacheinfo "100644,$(echo '# Store' | git hash-object -w --stdin),README.md"
    git commit -qm Store`);
  expect(stateOf(world, { ann, bob }, 'README.md')).toEqual({ changes: ['-1 bob', '+1 bob'], vanished: 0 });
});

test('a comma for a further item belongs to the edit that adds the item', async ({ world, session }) => {
  const [ann, bob] = [await session('pi'), await session('claude-code')];
  await ann.write('list.json', '[\n"lint"\n]\n');
  await bob.write('list.json', '[\n"lint",\n"test"\n]\n');

  expect(historyOf(world, { ann, bob }, 'list.json')).toEqual([
    '[: ann',
    '"lint": ann, then bob',
    '"lint",: bob',
    '"test": bob',
    ']: ann',
  ]);
});

test('lines that our own commands take out and bring back are not lost, and keep their owners', async ({
  world,
  session,
}) => {
  const [ann, bob] = [await session('pi'), await session('claude-code')];
  await ann.touch('cart', 3, 'ANNS');
  await bob.touch('cart', 9, 'BOBS');
  const both = world.text('src/cart.js');
  function rewriteTo(text) {
    const done = openOwnership(world).ownership.startRewrite([{ path: world.path('src/cart.js') }]);
    world.put('src/cart.js', text);
    // The watcher may look before the command has finished.
    look(world);
    done();
  }

  rewriteTo(both.replace("'BOBS'", '9'));
  expect(stateOf(world, { ann, bob })).toEqual({ changes: ['-3 ann', '+3 ann'], vanished: 0 });
  rewriteTo(both);
  expect(stateOf(world, { ann, bob })).toEqual({ changes: ['-3 ann', '+3 ann', '-9 bob', '+9 bob'], vanished: 0 });
});

test('lines that our own command carries to another worktree keep their owner', async ({ world, session }) => {
  const bob = await session('pi');
  await bob.touch('cart', 9, 'BOBS');
  await world.must('git worktree add -q ../side');
  const [here, there] = ['src/cart.js', '../side/src/cart.js'].map(world.path);

  const done = openOwnership(world).ownership.startRewrite([{ path: here }, { path: there, from: here }]);
  world.put(there, world.text(here));
  look(world, there);
  world.put(here, numbered('cart'));
  done();

  expect(stateOf(world, { bob }, there).changes).toEqual(['-9 bob', '+9 bob']);
  expect(stateOf(world, { bob }, here)).toEqual({ changes: [], vanished: 0 });
});
