// A kill or a full disk in the middle of each kind of write: the cache, the journal, snapshots, files and settings.
import { resolve } from 'node:path';
import { annAndBob, expectQuiet } from '../support/collision.js';
import { describe, expect, test } from '../support/test.js';

const STRIKE = resolve('test/support/strike.cjs');

describe.for(['kill', 'full-disk'])('a %s', (fault) => {
  const struck = (world, step, program) =>
    `FAULT=${fault} FAULT_AT=${step} node -r '${STRIKE}' '${world.packageDir}'/dist/${program}`;

  /** Strikes the first file operation, then the second, and so on, until one run is left alone. */
  async function atEveryStep(attempt) {
    let step = 0;
    while ((await attempt(++step)).includes('struck'));
    expect(step).toBeGreaterThan(5);
  }

  test('in a gate changes no verdict, and loses no saved version', async ({ world, session }) => {
    const { ann, bob } = await annAndBob({ world, session }, 'git');
    await atEveryStep(async (step) => {
      await ann.edit('src/cart.js', 'ANNS', `ANNS${step}.`);
      await world.must('rm -rf ~/.cache');

      const { told } = await bob.sh(struck(world, step, 'gate.cjs pre-checkout reset --hard'));

      if (fault === 'full-disk') expect(told).toContain('blocked [discard]');
      expect((await bob.sh('git commit -am All')).told).toMatch(/^elbowroom: blocked \[sweep\].*\n +src\/cart.js:3 /);
      return told;
    });

    const work = world.text('src/cart.js');
    await world.must('git stash -q && elbowroom restore src/cart.js');
    expect(world.text('src/cart.js')).toBe(work);
    expect(await world.must('elbowroom snapshots --json')).not.toContain('damaged');
  });

  test('in a restore leaves the file as it was or as it should be', async ({ world, session }) => {
    const { ann } = await annAndBob({ world, session }, 'shim');
    await atEveryStep(async (step) => {
      await world.must('git checkout -q src/cart.js');
      await ann.touch('cart', 3, `ANNS${step}`);
      await world.must("git checkout -q src/cart.js; sed -i 's/cart9 = 9/cart9 = 99/' src/cart.js");
      const before = world.text('src/cart.js');
      const wanted = before.replace('cart3 = 3', `cart3 = 'ANNS${step}'`);

      const { told } = await world.sh(struck(world, step, 'cli.js restore src/cart.js'));

      expect([before, wanted]).toContain(world.text('src/cart.js'));
      await world.sh('elbowroom restore src/cart.js');
      expect(world.text('src/cart.js')).toBe(wanted);
      return told;
    });
  });

  test('in init or uninstall leaves git working and the settings whole', async ({ world }) => {
    const settings = '{ "model": "opus" }\n';
    world.put('../home/.claude/settings.json', settings);
    world.put('.git/hooks/commit-msg', `#!/bin/sh\necho Checked. >> "$1"\n`, 0o755);

    for (const command of ['init --no-watch', 'uninstall']) {
      // Each run takes up where the last one stopped, and is struck a few writes later.
      for (let run = 0, told = 'struck'; told.includes('struck'); run++) {
        expect(run).toBeLessThan(100);
        ({ told } = await world.sh(
          struck(world, command === 'uninstall' ? run + 1 : 7 + (run % 2), `cli.js ${command}`),
        ));
        await expectQuiet(world.sh('git commit -q --allow-empty -m More'));
        expect(await world.must('git log -1 --format=%B')).toContain('Checked.');
        expect(JSON.parse(world.text('../home/.claude/settings.json'))).toMatchObject({ model: 'opus' });
      }
      if (command !== 'uninstall') await world.must('elbowroom doctor');
    }

    expect(world.text('../home/.claude/settings.json')).toBe(settings);
    expect(world.text('.git/config')).not.toContain('elbowroom');
  });
});
