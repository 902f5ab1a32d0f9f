import { cpSync, mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import manifest from '../../package.json' with { type: 'json' };
import { expect, test } from '../support/test.js';
import { expectGuarded } from './checks.js';

test('the packed package guards a repository, with only its declared dependencies', async ({ world, session }) => {
  const checkout = join(world.dir, 'checkout');
  for (const name of ['package.json', '.gitignore', 'scripts', 'src', 'hooks'])
    cpSync(name, join(checkout, name), { recursive: true });
  symlinkSync(resolve('node_modules'), join(checkout, 'node_modules'));
  await world.must('npm pack --silent --offline --no-update-notifier && tar -xzf *.tgz -C ..', { cwd: checkout });
  for (const name of Object.keys(manifest.dependencies)) {
    const link = join(world.dir, 'package/node_modules', name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(resolve('node_modules', name), link);
  }
  const program = join(world.dir, 'package', manifest.bin.elbowroom);

  await world.must(`${program} init --no-agents --no-watch && ${program} doctor`);

  expect(world.text('../home/.local/share/elbowroom/launcher')).toContain(`${world.dir}/package`);
  await expectGuarded(world, session);
});
