import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { annAndBob, expectQuiet } from '../support/collision.js';
import { expect, test } from '../support/test.js';

function damage(folder, content) {
  const files = readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
  for (const file of files.filter((path) => statSync(path).isFile())) writeFileSync(file, content);
  expect(files).not.toEqual([]);
}

test.for(['', '\0\xff garbage', '{"v":1,"weave":[', '{"v":1}'])(
  'a cache and a journal that hold only %j still give the right verdict',
  async (content, { world, session }) => {
    const { bob } = await annAndBob({ world, session }, 'git');
    await bob.sh('git commit -am All');
    for (const folder of ['../home/.cache/elbowroom', '.git/elbowroom/journal', '.git/elbowroom/snapshots'])
      damage(world.path(folder), content);

    expect((await bob.sh('git commit -am All')).told).toMatch(/^elbowroom: blocked \[sweep\]/);
    await expectQuiet(bob.sh('elbowroom commit -m Tax'));
  },
);

test.for([0, 0xff])('compiled code that is overwritten with %i costs no verdict', async (byte, { world, session }) => {
  world.useRealNode();
  const { bob } = await annAndBob({ world, session }, 'git');
  await bob.sh('git commit -am All');
  const folder = world.path('../home/.local/share/elbowroom/code');
  const files = readdirSync(folder).map((name) => join(folder, name));
  for (const file of files) writeFileSync(file, readFileSync(file).fill(byte, 100_000, 104_096));
  expect(files).not.toEqual([]);

  expect((await bob.sh('git commit -am All')).told).toMatch(/^elbowroom: blocked \[sweep\]/);
});

test('a home in which nothing can be written changes no verdict', async ({ world, session }) => {
  const { bob } = await annAndBob({ world, session }, 'git');
  // A file in a folder's place refuses root too.
  await world.must(
    'rm -rf ~/.cache ~/.local/share/elbowroom/{channels,inbox}; touch ~/.cache ~/.local/share/elbowroom/{channels,inbox}',
  );

  expect((await bob.sh('git commit -am All')).told).toMatch(/^elbowroom: blocked \[sweep\]/);
  await expectQuiet(bob.sh('elbowroom commit -m Tax'));
});

test('twenty gates at once agree, and post once', async ({ world, session }) => {
  world.useRealNode();
  const { bob } = await annAndBob({ world, session }, 'shim');

  const gate = 'sh ~/.local/share/elbowroom/hooks/pre-checkout reset --hard';

  const { told } = await bob.sh(`for n in $(seq 20); do ${gate} & done; wait; ${gate}`);

  // On a machine slow enough, some run out of time. No other error will do.
  const verdicts = told.match(/elbowroom: (blocked \[discard\]|error \[failed-open\]: it took too long)/g);
  expect(verdicts).toHaveLength(21);
  expect(verdicts.at(-1)).toContain('blocked');
  expect(await world.json('board')).toHaveLength(1);
});

test('gates that are killed at any moment leave git working and ownership whole', async ({ world, session }) => {
  world.useRealNode();
  const { ann, bob } = await annAndBob({ world, session }, 'git');
  for (let line = 5; line < 20; line++) {
    await ann.touch('cart', line, 'ANNS');
    await bob.sh(
      `timeout -s KILL 0.${String(line * 8).padStart(3, '0')} ~/.local/share/elbowroom/launcher gate pre-checkout stash`,
    );
  }

  const { told } = await bob.sh('git commit -am All');

  expect(told).toContain('src/cart.js:3,5-19');
  await expectQuiet(bob.sh('git commit -m Tax src/tax.js'));
});

test('a gate that hangs or crashes lets the command through, with one line', async ({ world, session }) => {
  const { bob } = await annAndBob({ world, session }, 'git');
  const real = (await world.must('command -v git')).trim();
  world.put('../slow/git', `#!/bin/sh\n[ "$1" != status ] || exec sleep 60\nexec ${real} "$@"\n`, 0o755);

  const { status, told } = await bob.sh(
    `PATH=${world.path('../slow')}:$PATH sh ~/.local/share/elbowroom/hooks/pre-checkout reset --hard`,
  );

  expect([status, told]).toEqual([
    0,
    expect.stringMatching(/^elbowroom: error \[failed-open\]: it took too long.*\n$/),
  ]);
});

test('the agent gate runs nothing that a repository names', async ({ world, session }) => {
  const { bob } = await annAndBob({ world, session }, 'hooks');
  const mark = `touch ${world.path('../ran')}`;
  world.put('.gitattributes', '* filter=evil diff=evil merge=evil\n');
  world.put('.config/config.js', `require('child_process').execSync('${mark}');`);
  world.put('.elbowroomrc.json', '{}');
  world.put('.git/hooks/post-index-change', `#!/bin/sh\n${mark}\n`, 0o755);
  const keys = [
    'core.fsmonitor',
    'filter.evil.clean',
    'filter.evil.smudge',
    'diff.evil.textconv',
    'diff.external',
    'core.pager',
  ];
  await world.must(`touch README.md; ${keys.map((key) => `git config ${key} '${mark}'`).join('; ')}`);

  for (const command of ['git reset --hard', 'git stash', 'git commit -am X', 'git checkout release', 'rm -r src']) {
    expect((await bob.sh(command)).told).toContain('blocked');
  }

  expect(existsSync(world.path('../ran'))).toBe(false);
});

test('a blocked command leaves the index as it was', async ({ world, session }) => {
  const { bob } = await annAndBob({ world, session }, 'shim');
  await world.must('touch README.md');
  const before = statSync(world.path('.git/index'));

  await bob.sh('git add -A; git reset --hard; git stash');

  expect(statSync(world.path('.git/index'))).toMatchObject({ ino: before.ino, mtimeMs: before.mtimeMs });
});

test.for(['git-hook', 'pre-checkout'])('a damaged %s script refuses nothing', async (script, { world }) => {
  await world.guard('shim');
  world.put(`../home/.local/share/elbowroom/hooks/${script}`, 'false\nif then\n');

  await world.must('echo more >> README.md && git add README.md && git commit -qm More');

  expect(await world.isCommitted('more')).toBe(true);
});
