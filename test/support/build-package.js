// Builds the package once per test run, in a folder of its own, so that a run never sees a stale `dist`.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, realpathSync, rmSync, symlinkSync, mkdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

export default function setup(project) {
  // Tests that only import the source can skip the build.
  if (process.env.ELBOWROOM_SKIP_BUILD) return undefined;
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'elbowroom-package-')));
  execFileSync(process.execPath, ['scripts/build.js', folder], { stdio: 'inherit' });
  for (const name of ['hooks', 'package.json']) cpSync(name, join(folder, name), { recursive: true });
  symlinkSync(resolve('node_modules'), join(folder, 'node_modules'));
  mkdirSync(join(folder, 'bin'));
  symlinkSync(join(folder, 'dist/cli.js'), join(folder, 'bin/elbowroom'));
  // Node's own folder on PATH could hide the git that is being tested.
  symlinkSync(process.execPath, join(folder, 'bin/node'));
  project.provide('packageDir', folder);
  return () => rmSync(folder, { recursive: true, force: true });
}
