import { rmSync } from 'node:fs';
import { countStarts, fire, guardAllAgents, hostPlugin, LAUNCHER } from '../support/agent-hooks.js';
import { expect, test } from '../support/test.js';

const SHIM = '../home/.local/share/elbowroom/shim';
const LOOP = 'for file in $(git diff --name-only -- README.md); do git checkout -- "$file"; done';

const before = (world, agent, command) =>
  fire(world, agent, 'PreToolUse-Bash-nonzero', { tool_input: { command }, tool_use_id: `call-${Math.random()}` });

/** Starts a Claude Code session, and returns a function that runs a command on the PATH that it then has. */
async function startWithEnvFile(world) {
  world.put('../env-file', '');
  world.env.CLAUDE_ENV_FILE = world.path('../env-file');
  await fire(world, 'claude-code', 'SessionStart');
  return (command) => world.sh(`. "$CLAUDE_ENV_FILE"; ${command}`);
}

test("Claude Code's commands find the shim first, unless the user turns it off", async ({ world }) => {
  world.env.XDG_DATA_HOME = world.path(`../it's "my" $data`);
  await guardAllAgents(world);
  const whichGit = async () => (await (await startWithEnvFile(world))('command -v git')).stdout;

  expect(await whichGit()).toBe(`${world.env.XDG_DATA_HOME}/elbowroom/shim/git\n`);
  world.put('../home/.config/elbowroom/config.json', '{"shim": false}');
  expect(await whichGit()).not.toContain('/shim/');
});

test.for(['pi', 'dsh'])('the plugin of %s puts the shim on the PATH', async (agent, { world }) => {
  await guardAllAgents(world);
  await hostPlugin(world, agent).call('bash', { command: 'command -v git > ../found' });

  expect(world.text('../found')).toBe(`${world.path(SHIM)}/git\n`);
});

test('what the text cannot tell is left to the shim only where it is sure to be there', async ({ world }) => {
  await guardAllAgents(world);
  await hostPlugin(world, 'pi').call('write', { path: world.path('src/config.js'), content: 'ANNS\n' });
  await startWithEnvFile(world);

  for (const command of [LOOP, 'rtk git restore .']) {
    expect(await before(world, 'claude-code', command)).toEqual({ refused: false, told: '' });
    expect((await before(world, 'codex', command)).told).toContain('blocked [discard]');
  }
  expect((await before(world, 'claude-code', 'git restore .')).told).toContain('blocked [discard]');
});

test('the shim starts no gate for harmless commands, or outside guarded repositories', async ({ world }) => {
  await guardAllAgents(world);
  await world.must('git clone -q . ../other');
  const starts = countStarts(world);
  const throughShim = (command) => world.must(`PATH='${world.path(SHIM)}':$PATH; ${command}`);

  await throughShim('git status; git branch; git symbolic-ref --short HEAD; git commit -q --dry-run || true');
  await throughShim('git -C ../other reset -q --hard; cd ../other; git -c a.b=c checkout -qb topic');
  expect(starts()).toBe(0);

  await throughShim(`cd ../other; git -C ../shop/src clean -n; git --git-dir=../shop/.git --work-tree=. clean -n`);
  await throughShim('GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=core.hooksPath GIT_CONFIG_VALUE_0= git commit -qm x || true');
  expect(starts()).toBe(3);

  rmSync(world.path(LAUNCHER));
  expect(await throughShim('git stash')).toBe('No local changes to save\n');
});

test('the shim does not judge a `git add` again, unless a file has changed since', async ({ world }) => {
  await guardAllAgents(world);
  const run = await startWithEnvFile(world);
  await world.must('echo one > new.txt && touch -t 202001010000 new.txt');
  await before(world, 'claude-code', 'git add -A && git commit -m One');
  const starts = countStarts(world);

  await run('touch late.txt; git add -A --dry-run; git add -A');
  expect(starts()).toBe(2);
  await run('touch -t 202001010000 late.txt; git add -A');
  expect(starts()).toBe(2);
  await run('git add -A');
  expect(starts()).toBe(3);
});
