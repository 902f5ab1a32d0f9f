import { annAndBob, expectQuiet, followAdvice } from '../support/collision.js';
import { expect, test } from '../support/test.js';
import { numbered } from '../support/world.js';

test('a write from an old view is stopped until the file has been read', async ({ world, session }) => {
  const { bob } = await annAndBob({ world, session }, 'hooks');
  const overwrite = () => bob.write('src/cart.js', `${numbered('cart')}// BOBS\n`);

  const { told } = await overwrite();

  expect(told).toMatch(/blocked \[double-write\].*\n +src\/cart\.js:3/);
  await followAdvice(world, bob, told);
  await expectQuiet(overwrite());
});

test.for([
  'echo x | tee src/cart.js',
  'mv README.md src/cart.js',
  ': > src/cart.js',
  'ln -s src link && echo x > src/../src/cart.js',
])('`%s` is a double write', async (command, { world, session }) => {
  const { bob } = await annAndBob({ world, session }, 'hooks');

  expect((await bob.sh(command)).told).toContain('blocked [double-write]');
  expect(world.text('src/cart.js')).toContain('ANNS');
});

test.for([
  'echo "// more" >> src/cart.js',
  "sed -i 's/cart9 = 9/cart9 = 99/' src/cart.js",
  "sed 's/= 9/= 99/' src/cart.js > ../t && mv ../t src/cart.js",
  'cp src/cart.js src/copy.js',
  'mkdir -p dist && echo x > dist/a && rm -rf dist',
  'echo "git reset --hard" > NOTES.md',
])('`%s` is ordinary', async (command, { world, session }) => {
  const { bob } = await annAndBob({ world, session }, 'hooks');

  await expectQuiet(bob.sh(command));
  expect(world.text('src/cart.js')).toContain('ANNS');
});

test('a whole-file write that keeps the peer’s lines is ordinary', async ({ world, session }) => {
  const { bob } = await annAndBob({ world, session }, 'hooks');

  await expectQuiet(bob.write('src/cart.js', `// BOBS\n${world.text('src/cart.js')}`));
});

test('a file outside any repository is guarded too', async ({ world, session }) => {
  const { ann, bob } = await annAndBob({ world, session }, 'hooks');
  await ann.write('../notes.md', 'ANNS list\n');

  expect((await bob.write('../notes.md', 'Another\n')).told).toContain('blocked [double-write]');
});

test('a claim holds until it is released', async ({ world, session }) => {
  const { ann, bob } = await annAndBob({ world, session }, 'hooks');
  await ann.sh(`cd src && elbowroom claim '*.js' --why 'Renaming'`);

  const { told } = await bob.touch('tax', 9, 'MORE');

  expect(told).toMatch(/blocked \[claimed\].*\n.*"Renaming"/);
  await followAdvice(world, bob, told);
  await expectQuiet(bob.write('docs/new.js', 'free\n'));
  await ann.sh('elbowroom release');
  await expectQuiet(bob.touch('tax', 9, 'MORE'));
});
