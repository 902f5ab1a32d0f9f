import { rmSync } from 'node:fs';
import { countStarts, guardAllAgents, hostPlugin, LAUNCHER } from '../support/agent-hooks.js';
import { describe, expect, test } from '../support/test.js';

const PATH_KEY = { pi: 'path', dsh: 'file_path', opencode: 'filePath' };
const QUIET = { refused: false, told: '' };

function start(world, agent, options) {
  const host = hostPlugin(world, agent, options);
  return {
    ...host,
    sh: (command) => host.call('bash', { command }),
    read: (path, rest) => host.call('read', { [PATH_KEY[agent]]: world.path(path) }, rest),
    write: (path, content) => host.call('write', { [PATH_KEY[agent]]: world.path(path), content }),
  };
}

describe.for(['pi', 'dsh', 'opencode'])('the %s plugin', (agent) => {
  test("refuses a reset while the peer's process lives, and no longer", async ({ world }) => {
    await guardAllAgents(world);
    const [ann, bob] = [start(world, agent), start(world, agent)];
    await ann.write('src/config.js', 'ANNS\n');

    const { refused, told } = await bob.sh('git reset --hard');
    expect(refused).toBe(true);
    expect(told).toMatch(/^elbowroom: blocked \[discard\][^]*src\/config\.js/);

    await ann.crash();
    expect(await bob.sh('rm src/config.js')).toMatchObject({ refused: false });
  });

  test('refuses a blind overwrite, and allows it after a read that no log shows', async ({ world }) => {
    await guardAllAgents(world);
    const [ann, bob] = [start(world, agent), start(world, agent)];
    await ann.write('plan.md', 'ANNS\n');

    expect((await bob.write('plan.md', 'BOBS\n')).told).toContain('blocked [double-write]');
    await bob.read('plan.md');
    expect(await bob.write('plan.md', 'BOBS\n')).toEqual(QUIET);
  });

  test('delivers a message once, with a call, a failed call or a prompt', async ({ world }) => {
    await guardAllAgents(world);
    const ann = start(world, agent);
    await ann.prompt();
    for (const step of [() => ann.sh('ls'), () => ann.read('missing'), () => ann.prompt()]) {
      await world.must(`elbowroom send ${ann.id} 'Are you done?'`);
      expect((await step()).told).toContain('Are you done?');
      expect(await step()).toEqual(QUIET);
    }
  });

  test('starts no gate for a call with nothing to decide, or outside guarded repositories', async ({ world }) => {
    await guardAllAgents(world);
    const [ann, outsider] = [start(world, agent), start(world, agent, { cwd: '../home' })];
    await ann.prompt();
    const starts = countStarts(world);

    for (const command of ['ls', 'git status 2>&1']) await ann.sh(command);
    await ann.read('README.md');
    await outsider.write('../home/notes.md', 'text\n');
    expect(starts()).toBe(0);

    await outsider.sh('git -C ../shop stash');
    expect(starts()).toBeGreaterThan(0);
  });

  test('lets calls through when the gate crashes, and is silent once it is gone', async ({ world }) => {
    await guardAllAgents(world);
    const ann = start(world, agent);
    await ann.prompt();

    world.put(LAUNCHER, '#!/bin/sh\nexit 1\n');
    expect((await ann.write('a.txt', 'one\n')).told.trim()).toMatch(/^elbowroom: error \[failed-open\][^\n]+$/);

    rmSync(world.path(`${LAUNCHER}/..`), { recursive: true });
    expect(await ann.write('a.txt', 'two\n')).toEqual(QUIET);
    expect(await start(world, agent).write('a.txt', 'three\n')).toEqual(QUIET);
    expect(world.text('a.txt')).toBe('three\n');
  });
});

test('a gate that hangs is given up on', async ({ world }) => {
  await guardAllAgents(world);
  const ann = start(world, 'pi');
  await ann.prompt();
  world.put(LAUNCHER, '#!/bin/sh\ngrep -q PreToolUse && exec sleep 60\nexit 0\n');

  expect((await ann.write('a.txt', 'one\n')).told).toContain('[failed-open]: it took too long');
  expect(world.text('a.txt')).toBe('one\n');
});

test("a nested call leaves a message for the script's own result", async ({ world }) => {
  await guardAllAgents(world);
  const ann = start(world, 'pi');
  await ann.prompt();
  await world.must(`elbowroom send ${ann.id} 'Are you done?'`);

  expect(await ann.read('README.md', { outer: 'script' })).toEqual(QUIET);
  expect((await ann.call('codemode', {})).told).toContain('Are you done?');
});

test('what a script changed is journalled without a watcher', async ({ world }) => {
  await guardAllAgents(world);
  world.put('../generate.sh', 'sleep 0.1; echo MADE > made.txt; sleep 0.1\n');
  const ann = start(world, 'pi');
  await ann.sh('sh ../generate.sh');

  await expect.poll(() => world.must('elbowroom snapshots made.txt --json')).toContain(ann.id);
});
