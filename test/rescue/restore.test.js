import { chmodSync, lstatSync, readFileSync, readlinkSync, writeFileSync } from 'node:fs';
import { expect, test } from '../support/test.js';
import { saved, storedFiles } from '../support/watching.js';
import { offered } from '../support/world.js';
import { look } from './looking.js';

/** A person's edit, which the watcher has saved. */
async function edit(world, line, mark) {
  await world.must(`sed -i '${line}s/= .*/= "${mark}";/' src/cart.js`);
  await look(world);
}

async function discard(world, command = 'git reset -q --hard') {
  await world.must(command);
  await look(world);
}

test('bytes, modes and symlinks come back after a reset, a clean and a gc', async ({ world }) => {
  await world.guard('git');
  const bytes = Buffer.from([0, 255, 13, 10, 200, 1]);
  world.put('new/image.bin', bytes);
  world.put('new/run me.sh', 'caf\xe9\r\nno end');
  chmodSync(world.path('new/run me.sh'), 0o751);
  await world.must('ln -s ../nowhere new/link');
  await edit(world, 3, 'ANNS');
  await look(world);
  await discard(world, 'git reset -q --hard; git clean -qfd; git gc -q --prune=now');

  await world.must('elbowroom restore new src/cart.js');

  expect(readFileSync(world.path('new/image.bin'))).toEqual(bytes);
  expect(world.text('new/run me.sh')).toBe('caf\xe9\r\nno end');
  expect(lstatSync(world.path('new/run me.sh')).mode & 0o777).toBe(0o751);
  expect(readlinkSync(world.path('new/link'))).toBe('../nowhere');
  expect(world.text('src/cart.js')).toContain('ANNS');
});

test("snapshots stay out of git's objects, refs and index, and leave out ignored files", async ({ world }) => {
  await world.guard('git');
  const state = 'git count-objects -v; git for-each-ref; cksum .git/index';
  const before = await world.must(state);
  world.put('dist/out.js', 'BUILT\n');
  await edit(world, 3, 'ANNS');

  expect(await world.must(state)).toBe(before);
  expect((await world.json('snapshots')).map(({ path }) => path)).toEqual([world.path('src/cart.js')]);
});

test('later ordinary edits do not hide the loss, and are kept, even on the next line', async ({ world }) => {
  await world.guard('git');
  await edit(world, 3, 'ANNS');
  await discard(world);
  await edit(world, 4, 'DRAFT');
  await edit(world, 4, 'FINAL');

  expect(await world.must('elbowroom restore src/cart.js')).toContain('merged');
  const merged = world.text('src/cart.js');
  expect(merged).toContain('cart3 = "ANNS";\nexport const cart4 = "FINAL";');

  expect(await world.must('elbowroom restore src/cart.js')).toContain('restored already');
  expect(world.text('src/cart.js')).toBe(merged);
});

test('a conflict is refused, and the offered commands force it and undo that', async ({ world }) => {
  await world.guard('git');
  await edit(world, 3, 'ANNS');
  await discard(world);
  await edit(world, 3, 'LATER');

  const refused = await world.sh('elbowroom restore src/cart.js');
  expect(refused).toMatchObject({ status: 1, stderr: expect.stringContaining('both changed it at line 3') });
  expect(world.text('src/cart.js')).toContain('LATER');

  const [show, force] = offered(refused.told);
  expect(await world.must(show)).toContain('-export const cart3 = 3;\n+export const cart3 = "ANNS";');
  const forced = await world.must(force);
  expect(world.text('src/cart.js')).toContain('ANNS');
  await world.must(offered(forced)[0]);
  expect(world.text('src/cart.js')).toContain('LATER');
});

test('a new file that was wholly overwritten is put back, and the overwrite is saved', async ({ world, session }) => {
  await world.guard('git');
  const [ann, bob] = [await session('codex'), await session('pi')];
  await ann.write('plan.md', 'ANNS plan\n');
  await look(world);
  await bob.write('plan.md', 'Another plan\n');
  await look(world);

  const told = await world.must('elbowroom restore plan.md');

  expect(world.text('plan.md')).toBe('ANNS plan\n');
  await world.must(offered(told)[0]);
  expect(world.text('plan.md')).toBe('Another plan\n');
});

test('committed work is not lost, whatever happens to it later', async ({ world }) => {
  await world.guard('git');
  await edit(world, 3, 'ANNS');
  await discard(world, `git commit -qam One; sed -i /ANNS/d src/cart.js; git commit -qam Two`);

  expect(await world.sh('elbowroom restore src/cart.js')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('nothing'),
  });
  expect(await world.json('snapshots src/cart.js')).toContainEqual(expect.objectContaining({ state: 'committed' }));
});

test('a stash and its pop do not hide an earlier loss', async ({ world }) => {
  await world.guard('git');
  await edit(world, 3, 'ANNS');
  await discard(world);
  await edit(world, 12, 'LATER');
  await discard(world, 'git stash -q');
  await discard(world, 'git stash pop -q');

  await world.must('elbowroom restore src/cart.js');

  expect(world.text('src/cart.js')).toMatch(/ANNS[^]*LATER/);
});

test('the files of a removed worktree come back', async ({ world }) => {
  await world.guard('watch');
  await world.must('git worktree add -qb side ../side');
  world.put('../side/docs/plan.md', 'ANNS plan\n');
  await saved(world, 'ANNS');
  await world.must('git worktree remove --force ../side');

  const { told } = await world.sh('elbowroom restore docs/plan.md');
  await world.must(offered(told)[0]);

  expect(world.text('../side/docs/plan.md')).toBe('ANNS plan\n');
});

test('nothing is written through a symlink that has taken the place of a folder or of the file', async ({ world }) => {
  await world.guard('git');
  world.put('docs/plan.md', 'ANNS plan\n');
  world.put('notes.md', 'ANNS notes\n');
  world.put('../outside/notes.md', 'untouched\n');
  await look(world);
  await discard(world, 'rm -r docs notes.md; ln -s ../outside docs; ln -s ../outside/notes.md notes.md');

  expect((await world.sh('elbowroom restore docs/plan.md')).stderr).toContain('is now a symlink');
  await world.must('elbowroom restore notes.md --force');

  expect(await world.must('ls ../outside; cat ../outside/notes.md notes.md')).toBe('notes.md\nuntouched\nANNS notes\n');
});

test('a damaged snapshot is refused, and costs no other', async ({ world }) => {
  await world.guard('git');
  world.put('plan.md', 'ROTTEN plan\n');
  await edit(world, 3, 'ANNS');
  await discard(world, 'git reset -q --hard; rm plan.md');
  for (const file of storedFiles(world, '.data'))
    if (readFileSync(file).includes('ROTTEN')) writeFileSync(file, 'RUINED plan\n');

  const result = await world.sh('elbowroom restore plan.md src/cart.js');

  expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining('plan.md is damaged') });
  expect(world.text('plan.md')).toBe('');
  expect(world.text('src/cart.js')).toContain('ANNS');
});

test('gates that save at once, some of them killed, leave a store that restores', async ({ world }) => {
  await world.guard('git');
  const content = (index) => `ANNS ${index}\n`.repeat(2000);
  for (let index = 0; index < 40; index++) world.put(`docs/${index}.md`, content(index));
  const gate = 'sh ../home/.local/share/elbowroom/launcher gate post-checkout 0 0 0';

  await Promise.all([0.05, 0.1, 0.2, 0.4, 60, 60].map((seconds) => world.sh(`timeout -s KILL ${seconds} ${gate}`)));
  await world.must('git commit -q --allow-empty -m Unrelated; rm -r docs; elbowroom restore docs');

  for (let index = 0; index < 40; index++) expect(world.text(`docs/${index}.md`)).toBe(content(index));
});
