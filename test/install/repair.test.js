import { resolve } from 'node:path';
import { describe, expect, test } from '../support/test.js';
import {
  commitFile,
  EMPTY_COMMIT,
  expectGuarded,
  filesIn,
  hasConfigHooks,
  headline,
  ranDuring,
  recording,
} from './checks.js';

const HUSKY = resolve('node_modules/.bin/husky');

describe.skipIf(hasConfigHooks)('once another installer has turned the hooks off', () => {
  test('status says so, and gives the cure', async ({ world }) => {
    await world.guard();
    await world.must(HUSKY);

    expect(world.shown(await world.sh('elbowroom status'))).toMatchInlineSnapshot(`
      "exit 0
      Not guarded by git's hooks.
        git takes the hooks of <world>/shop from <world>/shop/.husky/_, and not from elbowroom. To mend:
        $ elbowroom init --no-agents --no-watch
      "
    `);
    expect((await world.json('status')).guarded).toBe(false);
  });

  test('the watcher puts them back', async ({ world, session }) => {
    await commitFile(world, '.husky/pre-commit', recording(world, 'husky'));
    await world.guard('watch');

    await world.must(HUSKY);

    await expect.poll(() => headline(world), { interval: 500 }).toMatch(/^Guarded/);
    expect(await ranDuring(world, EMPTY_COMMIT)).toEqual(['husky']);
    await expectGuarded(world, session);
  });

  test("an agent's hook puts them back, silently, and gives up the hooks path with husky", async ({
    world,
    session,
  }) => {
    await world.guard('hooks');
    const agent = await session('claude-code');

    expect((await agent.sh(HUSKY)).told + (await agent.sh('true')).told).toBe('');
    expect(await headline(world)).toMatch(/^Guarded/);

    await agent.sh('git config --unset core.hooksPath');
    await agent.sh('true');
    expect((await world.sh('git config core.hooksPath')).stdout).toBe('');
    expect(await headline(world)).toMatch(/^Guarded/);
  });

  test('a hook that replaced our last word goes on running, after the gate', async ({ world, session }) => {
    await world.guard('hooks');
    const agent = await session('claude-code');
    world.put('.git/hooks/reference-transaction', recording(world, '$1'));

    await agent.touch('tax', 3, 'MINE');

    expect(await headline(world)).toMatch(/^Guarded/);
    expect(await ranDuring(world, 'git branch topic')).toEqual(['prepared', 'committed']);
  });

  test('hooks that are on are left as they are', async ({ world, session }) => {
    await world.guard('hooks');
    const agent = await session('claude-code');
    world.put('.git/hooks/pre-commit', recording(world, 'tool'));
    const before = filesIn(world.path('.git/hooks'));

    await agent.sh('git config alias.st status');
    await agent.touch('tax', 3, 'MINE');

    expect(filesIn(world.path('.git/hooks'))).toEqual(before);
  });
});
