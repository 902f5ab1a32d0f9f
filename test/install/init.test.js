import { existsSync, lstatSync, statSync } from 'node:fs';
import { expect, test } from '../support/test.js';
import { filesIn } from './checks.js';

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

  expect(told).toMatch(/change +\.git\/config/);
  expect(told).toMatch(/change +~\/\.claude\/settings\.json/);
  expect(filesIn(world.dir)).toEqual(before);
});

test('settings that cannot be parsed are named, and nothing at all is changed', async ({ world }) => {
  world.put(SETTINGS, '{ "hooks": ');
  const before = filesIn(world.dir);

  const { status, stderr } = await world.sh('elbowroom init');

  expect(status).not.toBe(0);
  expect(stderr).toContain(world.path(SETTINGS));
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
