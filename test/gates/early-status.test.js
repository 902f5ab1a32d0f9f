// The launcher reads git's status while Node starts. A gate must come to the same verdict when that goes wrong.
import { existsSync } from 'node:fs';
import { beforeEach } from 'vitest';
import { annAndBob, expectQuiet } from '../support/collision.js';
import { expect, test } from '../support/test.js';

const GATE = 'sh ~/.local/share/elbowroom/hooks/pre-checkout';

// The status comes through a pipe, which a warm runner does not get.
beforeEach(({ world }) => world.useRealNode());

/** Puts a program of that name first on the PATH of the command. */
function replacing(world, name, script) {
  world.put(`../first/${name}`, `#!/bin/sh\n${script}\n`, 0o755);
  return `PATH=${world.path('../first')}:$PATH`;
}

test('one status serves the whole decision', async ({ world, session }) => {
  const { bob } = await annAndBob({ world, session }, 'git');
  const real = (await world.must('command -v git')).trim();
  const path = replacing(world, 'git', `echo "$1" >> ${world.path('../asked')}; exec ${real} "$@"`);

  const { told } = await bob.sh(`cd src && ${path} ${GATE} reset --hard`);

  expect(told).toContain('blocked [discard]');
  expect(world.text('../asked').match(/^status$/gm)).toHaveLength(1);
});

test.for([
  ['there is no `timeout`', 'exit 127'],
  ['it is cut short', 'shift; "$@" | head -c 90'],
])('the gate asks git itself when %s', async ([, script], { world, session }) => {
  const { bob } = await annAndBob({ world, session }, 'git');

  const { told } = await bob.sh(`${replacing(world, 'timeout', script)} ${GATE} reset --hard`);

  expect(told).toContain('blocked [discard]');
});

test('the status of the session’s worktree is not taken for another’s', async ({ world, session }) => {
  await world.must('git worktree add -q ../other release');
  const { bob } = await annAndBob({ world, session }, 'hooks');
  const cat = await session('claude-code', { cwd: '../other' });

  await expectQuiet(bob.sh('cd ../other && git reset -q --hard'));
  expect((await cat.sh('cd ../shop && git reset --hard')).told).toContain('blocked [discard]');
});

test('no filter runs, whatever its name and wherever it is defined', async ({ world, session }) => {
  const { bob } = await annAndBob({ world, session }, 'git');
  const mark = `touch ${world.path('../ran')}`;
  world.put('.git/info/attributes', 'README.md filter=a=*.b\nsrc/config.js filter=long\n');
  world.put('.git/more', `[filter "a=*.b"]\n\tclean = ${mark}\n[filter "long"]\n\tprocess = ${mark}\n\trequired\n`);
  await world.must('git config --add include.path more; touch README.md src/config.js');

  expect((await bob.sh(`${GATE} reset --hard`)).told).toContain('blocked [discard]');
  expect(existsSync(world.path('../ran'))).toBe(false);

  await world.sh('git status');
  expect(existsSync(world.path('../ran'))).toBe(true);
});

test('a repository that is not guarded is not read', async ({ world }) => {
  await world.guard('git');
  await world.must('git init -q ../plain');
  const real = (await world.must('command -v git')).trim();
  const path = replacing(world, 'git', `echo "$1" >> ${world.path('../asked')}; exec ${real} "$@"`);

  await world.must(`cd ../plain && ${path} ${GATE} reset --hard`);

  expect(world.text('../asked')).not.toContain('status');
});
