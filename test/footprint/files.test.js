import { expect, test } from './support.js';

const text = (content) => ({ kind: 'text', text: content });

test.for([
  ['echo new > loose.txt', text('new\n')],
  ['cp README.md loose.txt', text('# Shop\n')],
  ['mv README.md loose.txt', text('# Shop\n')],
  ['git mv -f README.md loose.txt', text('# Shop\n')],
  ['date > temporary && mv temporary loose.txt', { kind: 'unknown' }],
])('%s overwrites a changed file', async ([command, version], { shop, world }) => {
  await shop.makeChanges();

  expect(shop.parts(command, 'overwrites')).toEqual([{ path: world.path('loose.txt'), version }]);
  expect(shop.discarded(command)).toEqual([]);
});

test.for([
  ['echo more >> src/cart.js', ['src/cart.js']],
  ['echo new > README.md', ['README.md']],
  ['echo new > dist/built.js', ['dist/built.js']],
  ['mv loose.txt src/kept.txt', ['loose.txt', 'src/kept.txt']],
  ['mv docs notes', ['docs/my "plän".md', 'notes/my "plän".md']],
  ['git rm README.md', ['README.md']],
])('%s writes without destroying anything', async ([command, paths], { shop }) => {
  await shop.makeChanges();

  expect(shop.names(shop.parts(command, 'writes'))).toEqual(paths);
  expect([...shop.parts(command, 'overwrites'), ...shop.parts(command, 'discards')]).toEqual([]);
});

test('outside repositories every existing file is at stake', ({ shop, world }) => {
  world.put('../notes/deep/todo.md', 'list\n');

  expect(shop.discarded('rm -r ../notes')).toEqual(['../notes/deep/todo.md']);
  expect(shop.parts('echo > ../notes/deep/todo.md', 'overwrites')).toHaveLength(1);
  expect(shop.parts('echo > ../notes/new.md', 'overwrites')).toEqual([]);
  expect(shop.discarded('mv ../notes ../renamed')).toEqual([]);
});

test('a patch that moves a file destroys only what it lands on', async ({ shop, world }) => {
  await shop.makeChanges();
  const [from, to] = [world.path('src/cart.js'), world.path('loose.txt')];
  const deletion = { kind: 'write', path: from, how: 'modify', change: { kind: 'delete' } };
  const arrival = { kind: 'write', path: to, how: 'modify', change: { kind: 'move', from, replacements: [] } };

  const footprints = shop.footprintsOf([deletion, arrival]);

  expect(footprints.map(({ discards }) => discards)).toEqual([undefined, undefined]);
  expect(footprints[1].overwrites).toEqual([{ path: to, version: text(world.text(from)) }]);
  expect(shop.footprintsOf([deletion])[0].discards.files).toEqual([{ path: from, version: { kind: 'absent' } }]);
});

test('of ignored files, only those that a session wrote are at stake', async ({ shop, world }) => {
  for (const path of ['dist/plan.md', 'dist/built.js']) world.put(path, 'text\n');
  shop.writtenBySessions = ['dist/plan.md', 'dist/gone.md', 'README.md'];

  for (const command of ['rm -r dist', 'rm dist/*', 'rm -rf ./*', 'git clean -fdx', 'git clean -fdX']) {
    expect(shop.discarded(command), command).toEqual(['dist/plan.md']);
  }
  for (const command of ['rm dist/built.js README.md', 'git clean -fd', 'mv dist build']) {
    expect(shop.discarded(command), command).toEqual([]);
  }
  expect(shop.parts('echo new | tee dist/* README.md', 'overwrites')).toEqual([
    { path: world.path('dist/plan.md'), version: text('new\n') },
  ]);
});

test('a folder of bulk is one thing, beside the files in it that a session wrote', ({ shop, world }) => {
  for (let count = 0; count < 1100; count++) world.put(`venv/lib/${count}.py`, '');
  shop.writtenBySessions = ['venv/lib/7.py'];

  expect(shop.discarded('rm -r venv')).toEqual(['venv', 'venv/lib/7.py']);
  expect(shop.discarded('git clean -fd')).toEqual(['venv', 'venv/lib/7.py']);
  expect(shop.discarded('rm -r venv/lib')).toEqual(['venv/lib/7.py']);
  expect(shop.parts('rm -r venv', 'writes')).toEqual([]);
  expect(shop.taken('git add -A', 'stage')).toEqual(['venv', 'venv/lib/7.py']);
  expect(shop.discarded('git clean -f; git reset --hard')).toEqual([]);
});
