import { spawnSync } from 'node:child_process';
import { lstatSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gitsOnPath, runsConfigHooks } from '../../src/git/hooks/git-config.ts';
import { expect } from '../support/test.js';

export const isInstalled = (program) => spawnSync('sh', ['-c', `command -v ${program}`]).status === 0;

/** Git 2.54 runs hooks that its configuration names. Where there is no older one, `init` writes no hook files. */
export const hasConfigHooks = gitsOnPath().every((git) => runsConfigHooks(git));

/** One session's commit of another's line is refused in that worktree. Leaves it clean. */
export async function expectGuarded(world, session, cwd = '.', flags = '') {
  const [alice, bob] = [await session('claude-code', { cwd }), await session('claude-code', { cwd })];
  await alice.touch('cart', 3, 'ALICE');
  const { told } = await bob.sh(`git commit -qam Everything ${flags}`);
  expect(told).toContain('elbowroom: blocked [sweep]');
  expect(await world.isCommitted('ALICE', cwd)).toBe(false);
  await Promise.all([alice.exit(), bob.exit()]);
  await world.must('git checkout -q HEAD -- src/cart.js', { cwd });
}

/** A hook that writes a line to the file `ran`, beside the repository. */
export const recording = (world, line) => `#!/bin/sh\necho "${line}" >> '${world.dir}/ran'\n`;

/** The lines that such hooks write during a command. */
export async function ranDuring(world, command, options) {
  world.put('../ran', '');
  await world.must(command, options);
  return world.text('../ran').split('\n').filter(Boolean);
}

export const EMPTY_COMMIT = 'git commit -q --allow-empty -m Nothing';

/** Every file below a folder, with its mode and bytes. */
export function filesIn(folder) {
  const files = readdirSync(folder, { recursive: true }).filter((name) => lstatSync(join(folder, name)).isFile());
  const describe = (path) => `${lstatSync(path).mode.toString(8)} ${readFileSync(path, 'latin1')}`;
  return Object.fromEntries(files.map((name) => [name, describe(join(folder, name))]));
}

export const headline = async (world, options) => (await world.must('elbowroom status', options)).split('\n')[0];

export async function commitFile(world, path, content, mode) {
  world.put(path, content, mode);
  await world.must(`git add ${path} && git commit -qm 'Set up the hooks'`);
}

/** An installer that renames the hook that it finds, and calls it from its own. */
export async function setAsideAndChain(world, hook) {
  const path = `${(await world.must('git rev-parse --git-path hooks')).trim()}/${hook}`;
  await world.must(`mv '${path}' '${path}-user'`);
  world.put(path, `#!/bin/sh\n"$(dirname "$0")/${hook}-user" "$@" || exit\n${recording(world, 'tool')}`, 0o755);
}
