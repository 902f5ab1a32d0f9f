// Snapshots outlive the program that saved them, and the path at which it did.
import { cpSync, readdirSync, readFileSync, readlinkSync, statSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { worktreeAt } from '../../src/git/locate.ts';
import { folderOf, snapshotsIn } from '../../src/snapshots/store.ts';
import { expect, test } from '../support/test.js';
import { look } from './looking.js';

const RELEASE_1 = resolve('test/fixtures/release-1/snapshots');

/** The fixture's records name the folder in which it was made. Only that is changed. */
function installRelease1(world) {
  const repository = worktreeAt(world.root);
  for (const name of readdirSync(RELEASE_1).filter((one) => !one.includes('.'))) {
    const [{ root, path }] = snapshotsIn(join(RELEASE_1, name));
    expect(basename(folderOf(repository, path))).toBe(name);
    const folder = folderOf(repository, path.replace(root, world.root));
    cpSync(join(RELEASE_1, name), folder, { recursive: true });
    for (const record of readdirSync(folder).filter((one) => one.endsWith('.json')))
      writeFileSync(join(folder, record), readFileSync(join(folder, record), 'utf8').replaceAll(root, world.root));
  }
}

test('what the first release saved is restored', async ({ world }) => {
  installRelease1(world);
  await world.must(`sed -i '12s/= .*/= "LATER";/' src/cart.js`);

  await world.must('elbowroom restore .');

  expect(world.text('src/cart.js')).toMatch(/cart3 = "LOST"[^]*cart12 = "LATER"/);
  expect(world.text('run.sh')).toBe('#!/bin/sh\necho LOST\n');
  expect(statSync(world.path('run.sh')).mode & 0o777).toBe(0o755);
  expect(readlinkSync(world.path('link'))).toBe('nowhere');
});

test('what was lost before a repository was renamed is restored after', async ({ world }) => {
  world.put('plan.md', 'ANNS plan\n');
  await look(world);
  await world.must('rm plan.md; mv ../shop ../store');

  await world.must('elbowroom restore plan.md', { cwd: '../store' });

  expect(world.text('../store/plan.md')).toBe('ANNS plan\n');
});
