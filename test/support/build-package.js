// Builds the package once per test run, in a folder of its own, so that a run never sees a stale `dist`.
import { execFileSync } from 'node:child_process';
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { makeShop } from './shop.js';
import { startPool } from './warm/pool.js';
import { buildPrograms } from './warm/programs.js';

const quoted = (value) => `'${String(value).replaceAll("'", `'\\''`)}'`;

/** The launcher clears NODE_OPTIONS, so on the imitated Mac every start of Node must go through the stand-in. */
function nodeArguments(packageDir) {
  if (process.env.ELBOWROOM_TEST_SYSTEM !== 'macos') return [];
  const standIn = encodeURIComponent(JSON.stringify(join(packageDir, 'bin/node')));
  return [
    '--require',
    resolve('test/support/mac/darwin.cjs'),
    '--import',
    `data:text/javascript,process.execPath=${standIn}`,
  ];
}

function installNodeStandIn(packageDir, port) {
  const values = { NODE: [process.execPath, ...nodeArguments(packageDir)], PACKAGE: [packageDir], PORT: [port] };
  const template = readFileSync(new URL('warm/node.sh', import.meta.url), 'utf8');
  const script = template.replace(/@([A-Z]+)@/g, (_, name) => values[name].map(quoted).join(' '));
  writeFileSync(join(packageDir, 'bin/node'), script, { mode: 0o755 });
}

export default async function setup(project) {
  // Tests that only import the source can skip the build.
  if (process.env.ELBOWROOM_SKIP_BUILD) return undefined;
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'elbowroom-package-')));
  const [packageDir, shopDir] = [join(folder, 'package'), join(folder, 'template')];
  execFileSync(process.execPath, ['scripts/build.js', packageDir], { stdio: 'inherit' });
  for (const name of ['hooks', 'package.json']) cpSync(name, join(packageDir, name), { recursive: true });
  symlinkSync(resolve('node_modules'), join(packageDir, 'node_modules'));
  mkdirSync(join(packageDir, 'bin'));
  symlinkSync(join(packageDir, 'dist/cli.js'), join(packageDir, 'bin/elbowroom'));

  await buildPrograms(packageDir);
  const pool = await startPool(packageDir, nodeArguments(packageDir));
  installNodeStandIn(packageDir, pool.port);
  makeShop(shopDir);
  project.provide('packageDir', packageDir);
  project.provide('shopDir', shopDir);
  return () => {
    pool.stop();
    rmSync(folder, { recursive: true, force: true });
  };
}
