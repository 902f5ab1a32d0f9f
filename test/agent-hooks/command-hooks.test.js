import { existsSync, readdirSync, rmSync } from 'node:fs';
import { countStarts, fire, guardAllAgents, hostPlugin, LAUNCHER, payloadOf } from '../support/agent-hooks.js';
import { describe, expect, test } from '../support/test.js';

const QUIET = { refused: false, told: '' };
const BASH = 'PreToolUse-Bash-nonzero';
const shell = (command, rest) => ({ tool_input: { command }, tool_use_id: `call-${Math.random()}`, ...rest });

async function withPeerWork(world) {
  await guardAllAgents(world);
  const content = 'ANNS\n';
  await hostPlugin(world, 'pi').call('write', { path: world.path('src/config.js'), content });
}

describe.for(['claude-code', 'codex'])('the hook of %s', (agent) => {
  test("denies a command that would destroy a peer's work, however the JSON is written", async ({ world }) => {
    await withPeerWork(world);
    const payload = payloadOf(world, agent, BASH, shell('echo "a \\"b\\" c\\\\"\ngit reset --hard'));
    const spellings = [
      JSON.stringify(payload),
      JSON.stringify(payload, null, 2),
      JSON.stringify(Object.fromEntries(Object.entries(payload).reverse())),
      JSON.stringify(payload).replace('git reset', '\\u0067it reset'),
      JSON.stringify({ ...payload, ...shell(`: ${'"padding" '.repeat(5000)}; git reset --hard`) }),
    ];
    for (const text of spellings) {
      const { refused, told } = await fire(world, agent, { text });
      expect(told).toMatch(/^elbowroom: blocked \[discard\][^]*src\/config\.js/);
      expect(refused).toBe(true);
    }
  });

  test('is idle outside guarded repositories, unless a command reaches into one', async ({ world }) => {
    await withPeerWork(world);
    const outside = (command) =>
      fire(world, agent, BASH, shell(command, { cwd: world.dir, session_id: `s${command.length}` }));
    for (const command of [
      'cd shop && git stash',
      `git -C "${world.root}" reset --hard`,
      'rm ~/../shop/src/config.js',
    ]) {
      expect((await outside(command)).refused).toBe(true);
    }

    const starts = countStarts(world);
    await fire(world, agent, 'SessionStart', { cwd: world.home });
    await outside('rm -r home/notes');
    expect(starts()).toBe(0);
  });

  test('starts no gate for a call with nothing to decide', async ({ world }) => {
    await guardAllAgents(world);
    await world.must('git worktree add -q ../side');
    await fire(world, agent, 'SessionStart');
    const starts = countStarts(world);

    await fire(world, agent, 'UserPromptSubmit');
    for (const command of ['npm test 2>&1', 'git status', 'grep "a b" x'])
      await fire(world, agent, BASH, shell(command));
    await fire(world, agent, BASH, { hook_event_name: 'PostToolUse', tool_response: '"rm" > x\n'.repeat(100_000) });
    await fire(world, agent, BASH, { tool_name: 'mcp__other__tool', tool_input: { command: 'rm x', cwd: '/' } });
    expect(starts()).toBe(0);

    await fire(world, agent, BASH, shell('git nuke', { cwd: world.path('../side/src'), session_id: 'other' }));
    expect(starts()).toBe(1);
  });

  test('delivers a message once, before a call, after one or with a prompt', async ({ world, session }) => {
    await guardAllAgents(world);
    const ann = await session(agent);
    await ann.sh('ls');
    // This test is not the session's process: if it were, the person's shell would count as the session's.
    const changes = { session_id: ann.id, transcript_path: undefined, host_pid: -1 };
    const after = agent === 'codex' ? 'PostToolUse-Bash-nonzero' : 'PostToolUseFailure-Bash-nonzero';
    for (const name of [BASH, after, 'UserPromptSubmit']) {
      await world.must(`elbowroom send ${ann.id} 'Are you done?'`);
      expect(await fire(world, agent, name, changes)).toEqual({
        refused: false,
        told: expect.stringContaining('Are you done?'),
      });
      expect(await fire(world, agent, name, changes)).toEqual(QUIET);
    }
  });

  test('says nothing to a session that works alone, or to garbage', async ({ world }) => {
    await guardAllAgents(world);
    for (const file of readdirSync(`test/fixtures/hook-payloads/${agent}`)) {
      expect(await fire(world, agent, file.replace('.json', '')), file).toEqual(QUIET);
    }
    const whole = JSON.stringify(payloadOf(world, agent, BASH, shell('rm x')));
    for (const text of ['', 'null', '"\\', whole.slice(0, -40), '"'.repeat(5000), whole.replace('"rm x"', '7')]) {
      expect(await fire(world, agent, { text })).toEqual(QUIET);
    }
  });

  test('lets a call through when the gate crashes, and is silent once it is gone', async ({ world }) => {
    await withPeerWork(world);
    const reset = () => fire(world, agent, BASH, shell('git reset --hard'));

    world.put(LAUNCHER, '#!/bin/sh\necho half an answer; exit 2\n');
    expect(await reset()).toEqual({
      refused: false,
      told: expect.stringMatching(/^elbowroom: error \[failed-open\].+$/),
    });
    rmSync(world.path(LAUNCHER));
    expect(await reset()).toEqual(QUIET);
    rmSync(world.path(`${LAUNCHER}/..`), { recursive: true });
    expect(await reset()).toEqual(QUIET);
  });
});

test('a write is allowed right after a read that the log does not show yet', async ({ world }) => {
  await withPeerWork(world);
  const file_path = world.path('src/config.js');
  const write = (tool_use_id) =>
    fire(world, 'claude-code', 'PreToolUse-Write', { tool_use_id, tool_input: { file_path, content: 'BOBS\n' } });

  expect((await write('first')).told).toContain('blocked [double-write]');
  // The hook keeps each call in the place of the last, which here is longer.
  await fire(world, 'claude-code', BASH, shell(`echo ${'long '.repeat(100)}`));
  await fire(world, 'claude-code', 'PreToolUse-Read', { tool_input: { file_path } });
  expect(await write('second')).toEqual(QUIET);
});

test("a patch that overwrites, deletes or moves onto a peer's file is denied, and is no activity", async ({
  world,
}) => {
  await withPeerWork(world);
  const bodies = [
    '*** Add File: src/config.js\n+BOBS',
    '*** Delete File: src/config.js',
    '*** Update File: README.md\n*** Move to: src/config.js\n@@\n-# Shop\n+# BOBS',
  ];
  for (const body of bodies) {
    const patch = shell(`*** Begin Patch\n${body}\n*** End Patch\n`, { session_id: 'bob-session' });
    expect((await fire(world, 'codex', 'PreToolUse-apply_patch-add', patch)).refused, body).toBe(true);
  }
  expect((await world.json('session bob-session')).writes).toEqual([]);
});

test("a sub-agent's write is its own, and a session's end is recorded", async ({ world }) => {
  await guardAllAgents(world);
  for (const name of ['SessionStart', 'SubagentStart', 'PreToolUse-Write-subagent', 'PostToolUse-Write-subagent']) {
    await fire(world, 'claude-code', name);
  }
  const { session_id, agent_id, tool_input } = payloadOf(world, 'claude-code', 'PreToolUse-Write-subagent');
  expect(await world.json(`session ${agent_id}`)).toMatchObject({
    parent: session_id,
    writes: [{ path: tool_input.file_path }],
  });

  await fire(world, 'claude-code', 'SessionEnd');
  expect((await world.json(`session ${session_id}`)).status).toBe('ended');
});

test('a dead watcher is restarted by any tool call', async ({ world }) => {
  await guardAllAgents(world, 'full');
  await fire(world, 'codex', 'SessionStart');
  const pid = () => Number(world.text('.git/elbowroom/watcher.pid'));
  const dead = pid();
  process.kill(dead, 'SIGKILL');

  await expect
    .poll(() => fire(world, 'codex', 'PostToolUse-Bash-nonzero').then(pid), { timeout: 20_000 })
    .not.toBeOneOf([0, dead]);
});

test('doctor fires the hook of each agent, and finds the untrusted ones of Codex', async ({ world }) => {
  world.env.XDG_DATA_HOME = world.path(`../it's "my" 100% data`);
  await guardAllAgents(world);

  const { told } = await world.sh('elbowroom doctor');

  for (const agent of ['claude-code', 'codex', 'dsh', 'pi', 'opencode'])
    expect(told).toContain(`the hook of ${agent} fires`);
  expect(told).toMatch(/codex skips these untrusted hooks[^]*\/hooks/);
  expect(existsSync(`${world.env.XDG_DATA_HOME}/elbowroom/hooked`)).toBe(false);
});

test("Cursor, which runs Claude Code's hooks, gets an answer in its own form and starts no gate", async ({ world }) => {
  await guardAllAgents(world);
  const starts = countStarts(world);
  const { command } = JSON.parse(world.text('../home/.claude/settings.json')).hooks.PreToolUse[0].hooks[0];
  const answerTo = async (hook_event_name) => {
    const call = { cwd: world.root, tool_name: 'Shell', tool_input: { command: 'git reset --hard' } };
    const payload = { session_id: 'cursor', hook_event_name, ...call, cursor_version: '2.4.0' };
    return JSON.parse((await world.sh(command, { input: JSON.stringify(payload) })).stdout);
  };

  expect(await answerTo('preToolUse')).toEqual({ permission: 'allow', continue: true });
  expect(await answerTo('beforeSubmitPrompt')).toEqual({ permission: 'allow', continue: true });
  expect(await answerTo('postToolUse')).toEqual({});
  expect(starts()).toBe(0);
});

test('a write is saved as it is seen, with no watcher', async ({ world }) => {
  await withPeerWork(world);
  await world.must('git show HEAD:src/config.js > src/config.js && elbowroom restore src/config.js');

  expect(world.text('src/config.js')).toBe('ANNS\n');
});

test("the gate, which puts git's hooks back, runs once git's configuration has changed", async ({ world }) => {
  await guardAllAgents(world);
  await fire(world, 'codex', 'SessionStart');
  await world.must('git config core.hooksPath .githooks && touch -t 202001010000 .git/elbowroom/hooks-checked');
  const starts = countStarts(world);

  await fire(world, 'codex', BASH, shell('ls'));

  expect(starts()).toBe(1);
});

test('a message sent where home and the git folder cannot be written is delivered by the hook', async ({
  world,
  session,
}) => {
  await guardAllAgents(world);
  const ann = await session('claude-code');
  await ann.sh('ls');
  // A file in a folder's place stops root too.
  const blocked = ['.git/elbowroom/outbox', '../home/.local/share/elbowroom/inbox'].map((path) => world.path(path));
  for (const path of blocked) rmSync(path, { recursive: true, force: true });
  for (const path of blocked) world.put(path, '');
  const send = `elbowroom send ${ann.id} 'Are you done?'`;
  expect(await world.must(send)).toContain('Queued');
  for (const path of blocked) rmSync(path);

  await fire(world, 'codex', 'PostToolUse-Bash-nonzero', shell(send, { host_pid: -1 }));

  expect((await ann.sh('ls')).told).toContain('Are you done?');
});
