import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { allProcesses, cwdOf } from '../../src/platform/processes.ts';
import { expect, test } from '../support/test.js';
import { filesIn } from './checks.js';

function scratchFolder(world) {
  const folder = join(world.dir, 'tmp');
  mkdirSync(folder);
  world.env.TMPDIR = folder;
  return folder;
}

async function expectNothingLeft(folder) {
  await expect.poll(() => allProcesses().filter(({ pid }) => cwdOf(pid)?.startsWith(folder))).toEqual([]);
  expect(readdirSync(folder)).toEqual([]);
}

test('the real guard stops a commit and a checkout, two sessions make two clean commits, and nothing of the user is touched', async ({
  world,
}) => {
  const folder = scratchFolder(world);
  const before = filesIn(world.dir);

  const told = await world.must('elbowroom demo');

  expect(told).toMatch(/blocked \[sweep\][^]*> elbowroom commit[^]*\+ +return Math.round[^]*blocked \[branch-switch\]/);
  const commits = told.slice(told.indexOf('> git log'), told.indexOf('> elbowroom board'));
  expect(commits.match(/(?<=^ {2})(R|\+[^+]).*/gm)).toEqual([
    'Raise the tax',
    '+export const tax = 0.2;',
    'Round the total',
    '+  return Math.round(sum * (1 + tax));',
  ]);
  expect(told.slice(told.indexOf('> elbowroom board'))).toContain('src/cart.js');
  expect(told).not.toContain('failed-open');
  await expectNothingLeft(folder);
  expect(filesIn(world.dir)).toEqual(before);
});

test('Ctrl-C leaves no folder and no process behind', async ({ world }) => {
  const folder = scratchFolder(world);
  const demo = spawn('elbowroom', ['demo'], { cwd: world.root, env: world.env });
  demo.stdout.on('data', (text) => text.includes('Two sessions') && demo.kill('SIGINT'));

  expect(await once(demo, 'close')).toEqual([130, null]);
  await expectNothingLeft(folder);
});
