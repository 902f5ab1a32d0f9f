// The engine keeps nothing between requests, so one process can answer many callers.
import { execFileSync } from 'node:child_process';
import { readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { check } from '../../src/engine/check.ts';
import { mask } from '../support/masks.js';
import { startSession } from '../support/session.js';
import { expect, test } from '../support/test.js';
import { World } from '../support/world.js';

function inSeparateProcesses(world) {
  const outfile = join(world.dir, 'check-once.mjs');
  const entryPoints = ['test/engine/check-once.js'];
  buildSync({ entryPoints, outfile, bundle: true, platform: 'node', format: 'esm', packages: 'external' });
  symlinkSync(join(world.packageDir, 'node_modules'), join(world.dir, 'node_modules'));
  return (request) =>
    JSON.parse(execFileSync(process.execPath, [outfile, JSON.stringify(request)], { env: request.env }));
}

/** Ann and Bob both work in the shop and in a clone of it. Resolves to what each of their requests was told. */
async function play(world, answer) {
  await world.must('git clone -q . ../clone');
  for (const cwd of ['.', '../clone']) await world.must('elbowroom init --no-agents --no-watch', { cwd });
  const [ann, bob] = [await startSession(world, 'pi'), await startSession(world, 'dsh', { cwd: '../clone' })];
  const answers = [];
  function ask({ env, pid }, folder, command, deadline = Date.now() + 60_000) {
    const { refused, message = '' } = answer({ gate: 'agent', command, cwd: world.path(folder), env, pid, deadline });
    answers.push({ refused, message: mask(message, world) });
  }

  ask(bob, '.', 'git reset --hard');
  await ann.touch('cart', 3, 'ANNS');
  ask(bob, '.', 'git reset --hard');
  ask(ann, '.', 'git reset --hard');
  ask(ann, '../clone', 'git commit -am All');
  await bob.touch('tax', 3, 'BOBS');
  ask(ann, '../clone', 'git commit -am All');
  ask(bob, '.', 'git reset --hard', Date.now() - 1);
  ask(bob, '.', 'git commit -am All');
  world.put('../clone/.elbowroomrc.json', '{"rules": {"sweep": "warn"}}');
  ask(ann, '../clone', 'git commit -am All');
  await ann.sh('git commit -qam Cart');
  ask(bob, '.', 'git reset --hard');
  ask(bob, '.', 'git reset --hard HEAD~1');
  await bob.exit();
  ask(ann, '../clone', 'git checkout src/tax.js');
  ask(ann, '../clone', 'git checkout src/tax.js');
  return answers;
}

test('one process answers two sessions in two repositories just as separate processes do', async ({ world }) => {
  const twin = await World.create();
  world.cleanups.push(() => twin.destroy());

  const answers = await play(world, check);

  expect(answers).toEqual(await play(twin, inSeparateProcesses(twin)));
  expect(answers.map(({ message }) => message.match(/^elbowroom: (\w+ \[.*?\])/)?.[1] ?? message)).toEqual([
    '',
    'blocked [discard]',
    '',
    '',
    'blocked [sweep]',
    'error [failed-open]',
    'blocked [sweep]',
    'warning [sweep]',
    '',
    'blocked [rewrite]',
    'blocked [discard-unowned]',
    'warning [discard-unowned]',
  ]);
  expect(readdirSync(process.env.HOME), 'the home of the answering process').toEqual([]);
});
