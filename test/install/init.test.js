import { existsSync, lstatSync, statSync } from 'node:fs';
import { expect, test } from '../support/test.js';
import { expectGuarded, filesIn, hasConfigHooks } from './checks.js';

const SETTINGS = '../home/.claude/settings.json';

test('twice is the same as once', async ({ world }) => {
  world.put(SETTINGS, '{}\n');
  await world.guard('hooks');
  const once = filesIn(world.dir);

  expect(await world.must('elbowroom init --no-watch')).toContain('nothing to change');
  expect(filesIn(world.dir)).toEqual(once);
  expect(await world.must('git status --porcelain --ignored')).toBe('');
});

test('a dry run lists the changes and makes none', async ({ world }) => {
  world.put(SETTINGS, '{}\n');
  const before = filesIn(world.dir);

  const told = await world.must('elbowroom init --dry-run');

  expect(told).toMatch(hasConfigHooks ? /change +\.git\/config/ : /add +\.git\/hooks /);
  expect(told).toMatch(/change +~\/\.claude\/settings\.json/);
  expect(filesIn(world.dir)).toEqual(before);
});

test('settings that cannot be parsed are named and never changed, and the rest is done', async ({ world, session }) => {
  world.put(SETTINGS, '{ "hooks": ');

  const { status, stdout } = await world.sh('elbowroom init --no-watch');

  expect(status).toBe(0);
  expect(stdout).toContain(`elbowroom: warning: an agent is left as it is: ${world.path(SETTINGS)}`);
  expect(world.text('../home/.codex/hooks.json')).toContain('elbowroom');
  expect(await world.sh('elbowroom doctor')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining(world.path(SETTINGS)),
  });
  await expectGuarded(world, session);
  await world.must('elbowroom uninstall');
  expect(world.text(SETTINGS)).toBe('{ "hooks": ');
});

test('on Windows, init stops at once and says what works', async ({ world }) => {
  world.put('../windows.cjs', "Object.defineProperty(process, 'platform', { value: 'win32' });");
  const before = filesIn(world.dir);

  const result = await world.sh('elbowroom init', { env: { NODE_OPTIONS: `--require ${world.dir}/windows.cjs` } });

  expect(world.shown(result)).toMatchInlineSnapshot(`
    "exit 1
    elbowroom: error: \`init\` does not work on Windows: the gates need Linux or macOS. Nothing was changed.
    These work here without \`init\`: peers, session, overlaps, whoami, board, announce and mcp.
    To guard a repository, run the agents and elbowroom inside WSL.
    "
  `);
  expect(filesIn(world.dir)).toEqual(before);
});

test('a wrong setting exits 2, naming the file and the key', async ({ world }) => {
  world.put('.elbowroomrc.json', '{ "rules": { "sweep": "maybe" } }');

  const { status, stderr } = await world.sh('elbowroom init');

  expect(status).toBe(2);
  expect(stderr).toMatch(/\.elbowroomrc\.json.*sweep/);
  expect(existsSync(world.path('.git/elbowroom'))).toBe(false);
});

test('settings keep their mode, and stay a symlink', async ({ world }) => {
  world.put('../home/dotfiles/claude.json', '{}\n');
  await world.must(`chmod 664 ~/dotfiles/claude.json; mkdir ~/.claude; ln -s ~/dotfiles/claude.json ${SETTINGS}`);

  await world.guard('hooks');

  expect(lstatSync(world.path(SETTINGS)).isSymbolicLink()).toBe(true);
  expect(statSync(world.path(SETTINGS)).mode & 0o777).toBe(0o664);
  expect(world.text('../home/dotfiles/claude.json')).toContain('elbowroom');
});

test('the MCP server is registered only when asked, and a plain init keeps it', async ({ world }) => {
  world.put(SETTINGS, '{}\n');
  await world.guard('hooks');
  expect(world.text('../home/.claude.json')).toBe('');

  await world.must('elbowroom init --no-watch --mcp && elbowroom init --no-watch');

  expect(Object.keys(JSON.parse(world.text('../home/.claude.json')).mcpServers)).toEqual(['elbowroom']);
  expect((await world.sh('elbowroom init --no-agents --mcp')).status).toBe(2);
});

test('outside a repository, init exits 2 and shim still gives a working git', async ({ world }) => {
  expect((await world.sh('elbowroom init', { cwd: '../home' })).status).toBe(2);

  const { stdout, stderr } = await world.sh('elbowroom shim', { cwd: '../home' });

  expect({ stdout, stderr }).toEqual({ stdout: `${world.home}/.local/share/elbowroom/shim\n`, stderr: '' });
  expect(await world.must(`${stdout.trim()}/git branch --show-current`)).toBe('main\n');
});

test('git settings in the environment neither stop init nor count as the repository’s', async ({ world, session }) => {
  const env = {
    GIT_CONFIG_COUNT: '2',
    GIT_CONFIG_KEY_0: 'credential.helper',
    GIT_CONFIG_VALUE_0: 'store',
    GIT_CONFIG_KEY_1: 'core.hooksPath',
    GIT_CONFIG_VALUE_1: '/dev/null',
    GIT_CONFIG_PARAMETERS: "'core.hookspath'='elsewhere'",
    GIT_CONFIG_GLOBAL: world.path('../home/.gitconfig'),
    GIT_CONFIG: '/dev/null',
    GIT_SSH_COMMAND: 'ssh -v',
    PAGER: 'less',
  };

  await world.must('elbowroom init --no-agents --no-watch && elbowroom doctor', { env });

  expect((await world.sh('git config core.hooksPath')).stdout).toBe('');
  await expectGuarded(world, session);
});

test('a configuration that git has locked is left alone', async ({ world }) => {
  await world.must('git config core.hooksPath own && touch .git/config.lock');
  const before = world.text('.git/config');

  const { status, stderr } = await world.sh('elbowroom init --no-agents --no-watch');

  expect({ status, config: world.text('.git/config') }).toEqual({ status: 1, config: before });
  expect(stderr).toContain('could not lock config file');
  await world.must('rm .git/config.lock && elbowroom init --no-agents --no-watch && elbowroom doctor');
});

test.for(['', 'git config core.hooksPath own'])(
  'there is no includeIf, which would stop Claude Code’s worktrees (%j)',
  async (before, { world }) => {
    await world.must(before);
    await world.guard();

    expect(await world.must('git config --list')).not.toMatch(/includeif/i);
  },
);
