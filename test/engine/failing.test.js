// Failing is visible, and never undoes a refusal.
import { check } from '../../src/engine/check.ts';
import { annAndBob } from '../support/collision.js';
import { expect, test } from '../support/test.js';

const requestOf = (world, session, command) => ({
  gate: 'agent',
  cwd: world.root,
  command,
  caller: { kind: 'agent', agent: session.agent, candidates: [session.id] },
  env: world.env,
  pid: process.pid,
  deadline: Infinity,
});

test('a refusal stands when its offer cannot be worked out', async ({ world, session }) => {
  const { bob } = await annAndBob({ world, session }, 'git');
  // The real git, but for the look at an alias, which only the offer takes after the refusal is found.
  const [git, count] = [(await world.must('command -v git')).trim(), world.path('../looks')];
  world.put(
    '../bin/git',
    `#!/bin/sh\n[ "$1 $2" != 'config --list' ] || mkdir '${count}' 2>/dev/null || kill -9 $$\nexec '${git}' "$@"\n`,
    0o755,
  );
  const request = requestOf(world, bob, 'git -c alias.save="commit -a" save -m Tax');

  const { refused, message } = check({
    ...request,
    env: { ...world.env, PATH: `${world.path('../bin')}:${world.env.PATH}` },
  });

  expect(refused).toBe(true);
  expect(world.shown({ status: 1, stdout: '', stderr: message })).toMatchInlineSnapshot();
});

test('a command that is let through unchecked is in the log', async ({ world, session }) => {
  const { bob } = await annAndBob({ world, session }, 'git');

  const answer = check({ ...requestOf(world, bob, 'git reset --hard'), deadline: 0 });

  expect(answer).toEqual({
    refused: false,
    failedOpen: true,
    message: 'elbowroom: error [failed-open]: it took too long to decide. The command was let through unchecked.',
  });
  expect(world.shown(await world.sh('elbowroom log'))).toMatchInlineSnapshot();
});
