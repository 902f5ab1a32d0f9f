import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '../support/test.js';
import { EMPTY_COMMIT, expectGuarded } from './checks.js';

/** Guards the repository from a copy of the package, which a test can then remove. */
async function guardFromCopy(world) {
  const copy = join(world.dir, 'package');
  cpSync(world.packageDir, copy, { recursive: true, verbatimSymlinks: true });
  await world.must(`node ${copy}/dist/cli.js init --no-agents --no-watch`);
  return copy;
}

test('once the package is gone, the hooks do nothing and say nothing', async ({ world }) => {
  rmSync(await guardFromCopy(world), { recursive: true });
  const PATH = world.env.PATH.split(':').filter((folder) => !folder.startsWith(world.packageDir));

  const result = await world.sh(`${EMPTY_COMMIT} && ~/.local/share/elbowroom/shim/git reset -q --hard`, {
    env: { PATH: PATH.join(':') },
  });

  expect(result).toMatchObject({ status: 0, told: '' });
});

test('a package that has moved is found on PATH', async ({ world, session }) => {
  rmSync(await guardFromCopy(world), { recursive: true });

  await expectGuarded(world, session);
});

test('a Node that has gone is replaced by the one on PATH', async ({ world, session }) => {
  world.useRealNode();
  await world.guard();
  // A copy of Node would not start where it is linked to libraries beside it.
  const launcher = '../home/.local/share/elbowroom/launcher';
  world.put(launcher, world.text(launcher).replace(process.execPath, join(world.dir, 'old-node')));
  expect(world.text(launcher)).toContain('old-node');

  await expectGuarded(world, session);
});

test('NODE_OPTIONS loads nothing into a gate', async ({ world }) => {
  await world.guard();
  world.put('../preload.cjs', 'console.error("preloaded")');

  const result = await world.sh(EMPTY_COMMIT, { env: { NODE_OPTIONS: `--require ${world.dir}/preload.cjs` } });

  expect(result).toMatchObject({ status: 0, told: '' });
});
