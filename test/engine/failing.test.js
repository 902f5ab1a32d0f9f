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

test('whenever git dies, a refusal that was found stands, and a pass says that it failed open', async ({
  world,
  session,
}) => {
  const { bob } = await annAndBob({ world, session }, 'git');
  // The real git, for as many calls as the file has lines.
  const [git, calls] = [(await world.must('command -v git')).trim(), world.path('../calls')];
  world.put(
    '../bin/git',
    `#!/bin/sh\n[ -s '${calls}' ] || kill -9 $$\nsed -i.old 1d '${calls}'\nexec '${git}' "$@"\n`,
    0o755,
  );
  const env = { ...world.env, PATH: `${world.path('../bin')}:${world.env.PATH}` };
  const messages = new Set();

  for (let count = 0; !world.text(calls); count++) {
    world.put(calls, 'call\n'.repeat(count));
    const { refused, message } = check({ ...requestOf(world, bob, 'git rebase -i --autostash release'), env });
    messages.add(world.shown({ status: Number(refused), told: message }));
  }

  expect([...messages].join('\n\n')).toMatchInlineSnapshot(`
    "exit 0
    elbowroom: error [failed-open]: git was killed. The command was let through unchecked.

    exit 1
    elbowroom: blocked [discard]: this takes off the disk work that another session has not finished.
      src/cart.js:3  pi <pi> "Work on the shop", busy, written <age>
    Leave that work alone, or ask your user, who can run \`elbowroom allow <id>\`.

    exit 1
    elbowroom: blocked [discard]: this takes off the disk work that another session has not finished.
      src/cart.js:3  pi <pi> "Work on the shop", busy, written <age>
    Take your own lines to a worktree of your own, and go on there:
      $ elbowroom move aside
    If that will not do, ask your user, who can run \`elbowroom allow <id>\`."
  `);
});

test('a command that is let through unchecked is in the log', async ({ world, session }) => {
  const { bob } = await annAndBob({ world, session }, 'git');

  const answer = check({ ...requestOf(world, bob, 'git reset --hard'), deadline: 0 });

  expect(answer).toEqual({
    refused: false,
    failedOpen: true,
    message: 'elbowroom: error [failed-open]: it took too long to decide. The command was let through unchecked.',
  });
  expect(world.shown(await world.sh('elbowroom log'))).toMatchInlineSnapshot(`
    "exit 0
    <age>  failed-open  agent  git reset --hard  it took too long to decide
    "
  `);
});
