// The watcher's work follows what changed, and not what else lies in the checkout.
import { readdirSync, writeFileSync } from 'node:fs';
import { readStatus } from '../../src/git/status.ts';
import { worktreeAt } from '../../src/git/locate.ts';
import { ChangedFiles } from '../../src/watcher/changed-files.ts';
import { FolderWatches } from '../../src/watcher/folder-watches.ts';
import { afterEach, vi } from 'vitest';
import { inWorld, look } from '../rescue/looking.js';
import { expect, test } from '../support/test.js';
import { looked, notes, saved, storedFiles } from '../support/watching.js';

afterEach(() => vi.useRealTimers());

test("a bulk folder is not saved, while a session's own file in it is, and its loss is told", async ({
  world,
  session,
}) => {
  await world.guard('watch');
  const ann = await session('pi');
  for (let n = 0; n < 1500; n++) world.put(`venv/package${n % 30}/module${n}.py`, `value = ${n}\n`);
  await ann.write('venv/package3/patch.py', 'ANNS = 1\n');
  await saved(world, 'ANNS');
  await looked(world);

  await world.must('rm venv/package3/patch.py');

  await expect.poll(() => notes(world, '[loss]')).toEqual([expect.stringContaining('venv/package3/patch.py')]);
  expect((await world.json('snapshots venv')).map(({ path }) => path)).toEqual([world.path('venv/package3/patch.py')]);
  expect(readdirSync(world.path('.git/elbowroom'), { recursive: true }).length).toBeLessThan(200);
});

test('of many uncommitted files, a look reads only those that have changed', async ({ world }) => {
  for (let n = 0; n < 20; n++) world.put(`docs/${n}.md`, `page ${n}\n`);
  vi.setSystemTime(Date.now() + 3_600_000);
  const files = new ChangedFiles();
  const read = () => {
    files.update(
      inWorld(world, () => readStatus(worktreeAt(world.root))),
      [],
    );
    const paths = files.toRead();
    for (const path of paths) files.finish(path);
    return paths.sort();
  };
  expect(read()).toHaveLength(20);

  await world.must('echo more >> docs/1.md; git add docs/2.md; rm docs/3.md');

  expect(read()).toEqual(['docs/1.md', 'docs/2.md', 'docs/3.md'].map(world.path));
  expect(read()).toEqual([]);
});

test('one recursive watch reports the folders that are followed, and no others', async ({ world }) => {
  world.put('dist/out.js', 'built\n');
  const paths = [];
  const watches = new FolderWatches((path) => paths.push(path), expect.unreachable, world.root);
  world.cleanups.push(() => watches.clear());
  for (const folder of ['.', 'src']) watches.add(world.path(folder));

  await expect
    .poll(() => {
      for (const path of ['dist/out.js', 'src/cart.js']) world.put(path, `${Math.random()}\n`);
      return paths;
    })
    .toContain(world.path('src/cart.js'));
  expect(paths).not.toContain(world.path('dist/out.js'));
});

test('a watch that the system refuses is logged, and changes are then polled for', ({ world }) => {
  const log = [];
  const watches = new FolderWatches(expect.unreachable, (text) => log.push(text));

  watches.add(world.path('x'.repeat(300)));

  expect(log).toEqual([expect.stringMatching(/^cannot watch .*, so changes are polled for: ENAMETOOLONG/)]);
  expect(watches.isIncomplete).toBe(true);
});

test('a file whose name is not UTF-8 is saved and restored', async ({ world }) => {
  world.put('docs/index.md', '');
  writeFileSync(Buffer.from(`${world.root}/docs/caf\xe9.md`, 'latin1'), 'ODD\n');
  await look(world);
  expect(storedFiles(world, '.data')).toHaveLength(2);

  await world.must('rm -r docs; elbowroom restore docs');

  expect(await world.must("cat docs/caf$'\\xe9'.md")).toBe('ODD\n');
});
