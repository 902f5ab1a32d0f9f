import { expect, test } from '../support/test.js';
import { during, look, script, stateOf } from './support.js';

const MODULE = ['import unused from "left-pad"', 'let rate = 1.50', 'let names = { "first": rate }', 'print(names)'];
const everyLine = (count, whose) => Array.from({ length: count }, (_, index) => `+${index + 1} ${whose}`);

async function annsModule(world, session) {
  const [ann, bob] = [await session('pi'), await session('claude-code')];
  await ann.write('new.js', `${MODULE.join('\n')}\n`);
  look(world, 'new.js');
  return { ann, bob };
}

test.for([
  ['changes a word', 's/^let /const /', 4],
  ['rewrites literals', 's/1.50/1.5/; s/"first"/first/', 4],
  ['splits a line and changes it', 's/^let names = { "first": rate }/const names = {\\n  first: rate,\\n};/', 6],
  ['changes the case and splits', 's/^print(names)/PRINT(\\n  NAMES\\n)/', 6],
  ['adds a blank line', '1G', 5],
  ['drops an unused import', '1d', 3],
])('a program that %s leaves the owner, and destroys nothing', async ([, change, count], { world, session }) => {
  const names = await annsModule(world, session);
  world.put('../tidy.sh', `sed -i '${change}' new.js\n`);
  await names.bob.sh('sh ../tidy.sh');

  expect(stateOf(world, names, 'new.js')).toEqual({ changes: everyLine(count, 'ann'), vanished: 0 });
});

test('a known fixer destroys nothing, however much it removes', async ({ world, session }) => {
  const names = await annsModule(world, session);
  world.put('../bin/eslint', "#!/bin/sh\nsed -i '1,3d' new.js\n", 0o755);
  await names.bob.sh('PATH=../bin:$PATH eslint --fix .');

  expect(stateOf(world, names, 'new.js')).toEqual({ changes: ['+1 ann'], vanished: 0 });
});

test('a program that writes other text over the lines has destroyed them', async ({ world, session }) => {
  const names = await annsModule(world, session);
  world.put('../generate.sh', 'seq 4 > new.js\n');
  await names.bob.sh('sh ../generate.sh');

  expect(stateOf(world, names, 'new.js')).toEqual({ changes: everyLine(4, 'bob'), vanished: 4 });
});

test('one replacement over a pattern of files is a codemod, and in one file it is a rewrite', async ({
  world,
  session,
}) => {
  const names = await annsModule(world, session);
  await names.bob.sh("sed -i 's/^let /const /' *.js");
  expect(stateOf(world, names, 'new.js').changes).toEqual(everyLine(4, 'ann'));

  await names.bob.sh("sed -i 's/print/display/' new.js");
  expect(stateOf(world, names, 'new.js').changes.at(-1)).toBe('+4 ann+bob');
});

test('a person who changes a value shares the line, and one who deletes a line has removed it', async ({
  world,
  session,
}) => {
  const ann = await session('pi');
  await ann.write('theme.css', 'body {\n  color: navy;\n  margin: 8px;\n}\n');
  look(world, 'theme.css');

  await world.must("sleep 0.03; sed -i 's/navy;/teal;\\n  padding-top: calc(1em + 2px);/' theme.css");
  expect(stateOf(world, { ann }, 'theme.css')).toEqual({
    changes: ['+1 ann', '+2 ann+person', '+3 person', '+4 ann', '+5 ann'],
    vanished: 0,
  });
  expect(world.shown(await world.sh('elbowroom blame theme.css'))).toMatchInlineSnapshot(`
    "exit 0
    pi <pi>  edit  <age>  1  + body {
    pi <pi> + a person  edit  <age>  2  +  color: teal;
    a person  <age>  3  +  padding-top: calc(1em + 2px);
    pi <pi>  edit  <age>  4  +  margin: 8px;
    pi <pi>  edit  <age>  5  + }
    "
  `);

  await world.must("sed -i '/margin/d' theme.css");
  expect(stateOf(world, { ann }, 'theme.css').vanished).toBe(1);
});

test.for([
  ['a whole string', 'const title = "Welcome to the shop";', 'const title = "Hello there, dear friend of ours";'],
  ['a line of one word', '20', '22'],
])('a person who changes %s has destroyed nothing', async ([, before, after], { world, session }) => {
  const ann = await session('pi');
  await ann.write('new.js', `${before}\n`);
  look(world, 'new.js');
  await world.must(`sleep 0.03; echo '${after}' > new.js`);

  expect(stateOf(world, { ann }, 'new.js')).toEqual({ changes: ['+1 ann+person'], vanished: 0 });
});

test.for([
  ["echo 'let BOBS' >> new.js && eslint --fix .", [...everyLine(4, 'ann'), '+5 bob']],
  ['sed -i s/print/display/ new.js && eslint --fix new.js', [...everyLine(3, 'ann'), '+4 ann+bob']],
])('`%s` owns what it was told, and not what it fixed', async ([command, changes], { world, session }) => {
  const names = await annsModule(world, session);
  world.put('../bin/eslint', "#!/bin/sh\nsed -i 's/^let /const /' new.js\n", 0o755);
  await during(world, names.ann, 'true', () => names.bob.sh(`PATH=../bin:$PATH; ${command}`));

  expect(stateOf(world, names, 'new.js')).toEqual({ changes, vanished: 0 });
});

test('a script that writes a JSON file anew leaves a peer’s entry the peer’s', async ({ world, session }) => {
  const [ann, bob] = [await session('pi'), await session('claude-code')];
  await ann.write('data.json', '{\n  "anns": ["\\u00e9", 1.50]\n}\n');
  look(world, 'data.json');
  const text = "JSON.stringify({ bobs: 3, ...require('./data.json') }, null, 2)";
  await bob.sh(`node -e "fs.writeFileSync('data.json', ${text})"`);

  const { changes, vanished } = stateOf(world, { ann, bob }, 'data.json');
  expect([changes.filter((line) => !line.endsWith(' ann')), vanished]).toEqual([['+2 bob'], 0]);
});

const PUT_BACK = {
  'a copy': [
    (bob) => bob.sh('cp src/cart.js ../saved && sed -i s/ANNS/BROKEN/ src/cart.js'),
    (bob) => bob.sh('cp ../saved src/cart.js'),
  ],
  'a move': [
    (bob) => bob.sh('cp src/cart.js ../saved && sed -i /ANNS/d src/cart.js'),
    (bob) => bob.sh('mv ../saved src/cart.js'),
  ],
  'an edit tool': [
    (bob) => bob.edit('src/cart.js', 'ANNS', 'BROKEN'),
    (bob) => bob.edit('src/cart.js', 'BROKEN', 'ANNS'),
  ],
  'a script': [(bob) => bob.sh(script('ANNS', 'BROKEN')), (bob) => bob.sh(script('BROKEN', 'ANNS'))],
  'an edit, after it was deleted': [
    (bob) => bob.edit('src/cart.js', "export const cart3 = 'ANNS';\n", ''),
    (bob) => bob.edit('src/cart.js', 'export const cart4', "export const cart3 = 'ANNS';\nexport const cart4"),
  ],
};

test.for(Object.keys(PUT_BACK))(
  'a line that is put back by %s is its owner’s again',
  async (how, { world, session }) => {
    const [ann, bob] = [await session('pi'), await session('claude-code')];
    await ann.touch('cart', 3, 'ANNS');
    for (const step of PUT_BACK[how]) {
      look(world);
      await step(bob);
    }

    expect(stateOf(world, { ann, bob })).toEqual({ changes: ['-3 ann', '+3 ann'], vanished: 0 });
    expect(look(world).history.filter(({ replacedBy }) => replacedBy)).toEqual([]);
  },
);

test('a line that a peer writes anew, after a person destroyed the same one, is the peer’s', async ({
  world,
  session,
}) => {
  const [ann, bob] = [await session('pi'), await session('claude-code')];
  await ann.touch('cart', 3, 'SAME');
  look(world);
  await world.must('sleep 0.03; git checkout -q src/cart.js');
  look(world);
  await bob.touch('cart', 3, 'SAME');

  expect(stateOf(world, { ann, bob }).changes).toEqual(['-3 bob', '+3 bob']);
});
