import { cpSync, existsSync, statSync, symlinkSync } from 'node:fs';
import { allProcesses, cwdOf } from '../../src/platform/processes.ts';
import { openLog } from '../../src/watcher/log.ts';
import { expect, test } from '../support/test.js';
import { looked, saved, watcherOf } from '../support/watching.js';

const watchers = (world) =>
  allProcesses((argv) => argv.at(-1) === 'watch')
    .filter(({ pid }) => cwdOf(pid)?.startsWith(world.dir))
    .map(({ pid }) => pid);

const COMMIT = 'echo more >> README.md; git commit -qam More';

test('of many started at once, one stays', async ({ world }) => {
  await world.guard('watch');
  await world.must('elbowroom watch stop');

  const started = await Promise.all(Array.from({ length: 6 }, () => world.json('watch start')));

  expect(started.map(({ state }) => state)).toEqual(Array(6).fill('running'));
  await expect.poll(() => watchers(world)).toEqual([(await watcherOf(world)).pid]);
  expect(await world.sh('elbowroom watch')).toMatchObject({ status: 1, stderr: expect.stringContaining('already') });
});

test('a gate restarts a watcher that was killed, and not one that was stopped', async ({ world }) => {
  await world.guard('watch');
  process.kill((await watcherOf(world)).pid, 'SIGKILL');
  await expect.poll(() => watcherOf(world)).toMatchObject({ state: 'dead' });
  world.put('plan.md', 'MEANWHILE\n');

  await world.must(COMMIT);
  await expect.poll(() => watcherOf(world)).toMatchObject({ state: 'running' });
  await looked(world);

  await world.must(`elbowroom watch stop; ${COMMIT}`);
  expect(await watcherOf(world)).toMatchObject({ state: 'stopped' });
  expect(watchers(world)).toEqual([]);
});

test('another process that has its pid is not taken for the watcher, or signalled', async ({ world }) => {
  await world.guard('watch');
  const { pid } = await watcherOf(world);
  process.kill(pid, 'SIGKILL');
  await world.must(`sed -i 's/\\b${pid}\\b/${process.pid}/' .git/elbowroom/watcher/*.json .git/elbowroom/watcher.pid`);

  expect(await watcherOf(world)).toMatchObject({ state: 'dead' });
  expect(await world.json('watch stop')).toMatchObject({ state: 'stopped' });
});

test('it leaves when its repository is gone, and puts nothing back', async ({ world }) => {
  await world.guard('watch');
  const { pid } = await watcherOf(world);

  await world.must('mv shop gone; rm -rf gone', { cwd: '..' });

  await expect.poll(() => allProcesses().some((one) => one.pid === pid)).toBe(false);
  expect(existsSync(world.root)).toBe(false);
});

test('it is replaced after an upgrade', async ({ world }) => {
  const copy = world.path('../package');
  for (const name of ['dist', 'hooks', 'package.json'])
    cpSync(`${world.packageDir}/${name}`, `${copy}/${name}`, { recursive: true });
  symlinkSync(`${world.packageDir}/node_modules`, `${copy}/node_modules`);
  world.cleanups.push(() => world.sh('elbowroom watch stop'));
  await world.must('node ../package/dist/cli.js init --no-agents');
  const { pid } = await watcherOf(world);

  await world.must('echo >> ../package/dist/cli.js');

  await expect.poll(async () => (await watcherOf(world)).pid ?? pid).not.toBe(pid);
  await looked(world);
  expect(watchers(world)).toHaveLength(1);
});

test('folders that are new, made again or no longer ignored are followed', async ({ world }) => {
  world.put('dist/deep/out.js', 'built\n');
  await world.guard('watch');
  const steps = { 'a/b/c': 'mkdir -p a/b/c', src: 'rm -r src; mkdir src', 'dist/deep': ': > .gitignore' };

  for (const [folder, command] of Object.entries(steps)) {
    await world.must(command);
    await looked(world, folder);
  }

  expect((await world.json('snapshots dist')).length).toBeGreaterThan(0);
});

test('a folder made while events overflowed is followed', async ({ world }) => {
  await world.guard('watch');
  const { pid } = await watcherOf(world);
  process.kill(pid, 'SIGSTOP');
  for (let count = 0; count < 20_000; count++) world.put(`noise-${count % 2}`, '');
  world.put('late/plan.md', 'UNANNOUNCED\n');
  process.kill(pid, 'SIGCONT');

  await saved(world, 'UNANNOUNCED');
  await looked(world, 'late');
});

test('it saves what it missed once the store can be written to again', async ({ world }) => {
  await world.guard('watch');
  await world.must('rm -rf .git/elbowroom/snapshots; touch .git/elbowroom/snapshots; echo WAITING > plan.md');
  await expect.poll(() => world.text('.git/elbowroom/watcher.log')).toContain('could not save plan.md');

  await world.must('rm .git/elbowroom/snapshots');

  await saved(world, 'WAITING');
});

test('its log is bounded', ({ world }) => {
  const log = openLog({ stateDir: world.dir });
  for (let line = 0; line < 2000; line++) log(`${line} ${'x'.repeat(1000)}`);

  for (const name of ['watcher.log', 'watcher.log.1'])
    expect(statSync(`${world.dir}/${name}`).size).toBeLessThan(300_000);
});

test('it follows a worktree whose git folder lies elsewhere', async ({ world }) => {
  await world.must('git init -q --separate-git-dir ../shop.git');
  await world.guard('watch');

  world.put('plan.md', 'ANNS\n');

  await expect.poll(() => world.json('snapshots')).toMatchObject([{ path: world.path('plan.md') }]);
});

test('after its repository is renamed, the next gate starts it there', async ({ world }) => {
  await world.guard('watch');
  await world.must('mv shop store', { cwd: '..' });
  world.root = world.path('../store');

  await expect.poll(() => watcherOf(world)).toMatchObject({ state: 'dead' });
  await expect.poll(async () => (await world.must(COMMIT), watcherOf(world))).toMatchObject({ state: 'running' });

  await looked(world);
});

test('it puts back git hooks that a later installer turned off', async ({ world, session }) => {
  await world.guard('watch');

  await world.must('mkdir .hooks; git config core.hooksPath .hooks');

  await (await session('pi')).touch('cart', 3, 'ANNS');

  const bob = await session('codex');
  await expect.poll(async () => (await world.sh('git config core.hooksPath')).stdout).not.toBe('.hooks\n');
  expect((await bob.sh('git commit -qam All')).told).toContain('blocked [sweep]');
});
