import { annAndBob } from '../support/collision.js';
import { expect, test } from '../support/test.js';
import { looked, notes } from '../support/watching.js';

test('two writers of one file are posted once, across a restart; separate files never are', async ({
  world,
  session,
}) => {
  await world.guard('watch');
  const [ann, bob] = [await session('codex'), await session('pi')];
  await ann.touch('cart', 3, 'ANNS');
  await bob.touch('tax', 3, 'BOBS');
  await looked(world);
  expect(notes(world)).toEqual([]);

  await bob.touch('cart', 10, 'BOBS');
  await expect.poll(() => notes(world)).toHaveLength(1);
  await bob.touch('cart', 12, 'BOBS');
  await world.must('elbowroom watch stop; elbowroom watch start');
  await looked(world);

  expect(notes(world)).toEqual([expect.stringMatching(/\[two-writers\].*src\/cart\.js/)]);
});

test("a notice leaves no symlink in the git folder, where Claude Code's sandbox would quarantine it", async ({
  world,
  session,
}) => {
  const { bob } = await annAndBob({ world, session }, 'git');

  await bob.sh('git commit -am All');

  expect(await world.must('ls .git/elbowroom/posted | wc -l; find .git -type l')).toMatch(/^ *1\n$/);
});

test('a session and its sub-agent are not two writers', async ({ world, session }) => {
  await world.guard('watch');
  const ann = await session('claude-code');
  await ann.touch('cart', 3, 'ANNS');
  await (await session('claude-code', { parent: ann })).touch('cart', 10, 'CHILD');
  await looked(world);

  expect(notes(world)).toEqual([]);
});

const set = (line, mark, file = 'src/cart.js') => `sed -i '${line}s/= .*/= "${mark}";/' ${file}`;

const MERGES = [
  ['the same line', set(3, 'A'), set(3, 'B'), 'src/cart.js'],
  ['a commit and an edit', `${set(3, 'A')}; git commit -qam A`, set(3, 'B'), 'src/cart.js'],
  ['a deletion and an edit', 'rm src/cart.js', set(3, 'B'), 'src/cart.js'],
  ['two new files', `echo A > 'a "b".md'`, `echo B > 'a "b".md'`, 'a "b".md'],
  ['distant lines', set(3, 'A'), set(15, 'B')],
  ['the same edit', set(3, 'A'), set(3, 'A')],
  ['a rename and an edit', 'mv src/cart.js src/basket.js', set(3, 'B')],
  ['a file with a merge driver', set(3, 'A'), `echo '*.js merge=own' > .git/info/attributes; ${set(3, 'B')}`],
];

for (const [name, there, here, conflict] of MERGES)
  test(`${name} in two worktrees: ${conflict ? 'one note' : 'no note'}`, async ({ world }) => {
    await world.must(`git config merge.own.driver 'echo ran > ${world.dir}/driver'`);
    await world.guard('watch');
    await world.must('git worktree add -qb side ../side');
    await world.must(there, { cwd: '../side' });
    const objects = await world.must('git count-objects -v');
    await world.must(here);
    await looked(world, '../side');
    await looked(world);

    expect(notes(world)).toEqual(conflict ? [expect.stringContaining(`would conflict in ${conflict}.`)] : []);
    expect(await world.must('git count-objects -v')).toBe(objects);
    expect(world.text('../driver')).toBe('');
  });

for (const [name, git] of [
  ['by the hook and the watcher', 'git'],
  ['by the watcher alone', 'git -c core.hooksPath=/dev/null'],
])
  test(`a switch under a session, seen ${name}, is told once`, async ({ world, session }) => {
    world.put('../home/.claude/settings.json', '{}');
    await world.guard('full');
    const [ann, reader] = [await session('claude-code'), await session('claude-code')];
    await ann.touch('cart', 3, 'ANNS');
    await reader.read('src/tax.js');
    await looked(world);

    await world.must(`${git} switch -q release`);
    await expect.poll(() => notes(world, 'to release')).toHaveLength(1);
    for (let round = 0; round < 4; round++) await looked(world);

    expect((await ann.sh('ls')).told.match(/warning.*from main to release/g)).toHaveLength(1);
    expect((await reader.sh('ls')).told).not.toContain('elbowroom');
    expect(notes(world, 'to release')).toHaveLength(1);
  });

test('a log that is replaced, or cut short, repeats no note and hides no later one', async ({ world, session }) => {
  await world.guard('watch');
  const [ann, bob] = [await session('claude-code'), await session('pi')];
  await ann.touch('cart', 3, 'ANNS');
  await bob.touch('cart', 10, 'BOBS');
  await expect.poll(() => notes(world)).toHaveLength(1);

  await world.must(`cp '${bob.log}' ../copy && mv ../copy '${bob.log}'`);
  await looked(world);
  await world.must(`head -n 2 '${bob.log}' > ../copy && cat ../copy > '${bob.log}'`);
  await ann.touch('tax', 3, 'ANNS');
  await bob.touch('tax', 10, 'BOBS');

  await expect.poll(() => notes(world)).toHaveLength(2);
  await looked(world);
  expect(notes(world)).toEqual([expect.stringContaining('src/cart.js'), expect.stringContaining('src/tax.js')]);
});

test('an agent that is first used after the watcher started is followed', async ({ world, session }) => {
  await world.must('rm -rf ~/.pi ~/.codex');
  await world.guard('watch');
  await looked(world);

  await (await session('codex')).touch('cart', 3, 'ANNS');
  await (await session('pi')).touch('cart', 10, 'BOBS');

  await expect.poll(() => notes(world, 'two-writers')).toHaveLength(1);
});
