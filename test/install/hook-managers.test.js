// The real tools. Those that are not installed are skipped; .ci/run installs them all.
import { resolve } from 'node:path';
import { describe, expect, test } from '../support/test.js';
import {
  commitFile,
  EMPTY_COMMIT,
  expectGuarded,
  hasConfigHooks,
  headline,
  isInstalled,
  ranDuring,
  recording,
} from './checks.js';

const HUSKY = resolve('node_modules/.bin/husky');
const INIT = 'elbowroom init --no-agents --no-watch';

const TOOLS = {
  husky: {
    install: HUSKY,
    configure: (world) => commitFile(world, '.husky/pre-commit', recording(world, 'husky')),
  },
  lefthook: {
    install: 'lefthook install',
    async configure(world) {
      await commitFile(world, '.lefthook/pre-commit/note', recording(world, 'lefthook'), 0o755);
      await commitFile(world, 'lefthook.yml', 'pre-commit:\n  jobs:\n    - script: note\n      runner: sh\n');
    },
  },
  'pre-commit': {
    install: 'pre-commit install',
    async configure(world) {
      await commitFile(world, 'note', recording(world, 'pre-commit'));
      const hook = { id: 'note', name: 'note', entry: 'sh note', language: 'system', always_run: true };
      await commitFile(world, '.pre-commit-config.yaml', JSON.stringify({ repos: [{ repo: 'local', hooks: [hook] }] }));
    },
  },
};

for (const [name, { install, configure }] of Object.entries(TOOLS)) {
  describe.skipIf(!isInstalled(install.split(' ')[0]))(name, () => {
    test('installed before init, it keeps running, installs again, and outlasts uninstall', async ({
      world,
      session,
    }) => {
      await configure(world);
      await world.must(install);
      await world.guard();

      expect(await ranDuring(world, EMPTY_COMMIT)).toEqual([name]);
      expect(await ranDuring(world, `${install} && ${EMPTY_COMMIT}`)).toEqual([name]);
      expect(await world.must('elbowroom doctor >&2 && git status --porcelain')).toBe('');
      await world.must('git worktree add -qb later ../later');
      await expectGuarded(world, session, '../later');
      expect(await ranDuring(world, `elbowroom uninstall && ${EMPTY_COMMIT}`)).toEqual([name]);
    });

    test('installed after init, it runs beside the guard, and outlasts uninstall', async ({ world, session }) => {
      await configure(world);
      await world.guard();

      expect(await ranDuring(world, `${install} && ${EMPTY_COMMIT}`)).toEqual([name]);
      if (name === 'husky' && !hasConfigHooks) {
        expect(await headline(world)).toMatch(/^Not guarded by git's hooks/);
        expect(await ranDuring(world, `${INIT} && ${EMPTY_COMMIT}`)).toEqual([name]);
      }
      expect(await headline(world)).toMatch(/^Guarded/);
      await world.must('elbowroom doctor');
      await expectGuarded(world, session);
      expect(await ranDuring(world, `elbowroom uninstall && ${EMPTY_COMMIT}`)).toEqual([name]);
      expect((await world.sh('grep -rl "elbowroom_hooks" .git/hooks .husky')).stdout).toBe('');
    });
  });
}

test.skipIf(!isInstalled('lefthook'))('lefthook can be forced, and removed again', async ({ world, session }) => {
  await TOOLS.lefthook.configure(world);
  await world.guard();

  expect(await ranDuring(world, `lefthook install && lefthook install --force && ${EMPTY_COMMIT}`)).toEqual([
    'lefthook',
  ]);
  expect(await ranDuring(world, `lefthook uninstall && ${EMPTY_COMMIT}`)).toEqual([]);
  await expectGuarded(world, session);
});

describe.skipIf(!isInstalled('git-lfs'))('Git LFS', () => {
  async function expectUpload(world, name) {
    await world.must(`echo ${name} > ${name}.bin && git add -A && git commit -qm ${name} && git push -q origin main`);
    expect(await world.must('cat ../origin/lfs/objects/*/*/*')).toContain(name);
  }

  test.for([
    ['before', ''],
    ['after', ''],
    ['before', '~/hooks'],
    ['after', '~/hooks'],
  ])('installed %s init, with the hooks path %j, it uploads', async ([when, hooksPath], { world, session }) => {
    await world.must('git init -q --bare ../origin && git remote add origin "file://${PWD%/*}/origin"');
    if (hooksPath) await world.must(`git config core.hooksPath '${hooksPath}'`);
    if (when === 'before') await world.must('git lfs install');
    await world.guard();

    await world.must("git lfs install && git lfs track '*.bin'");

    await expectUpload(world, 'guarded');
    await expectGuarded(world, session);
    await world.must('elbowroom doctor && elbowroom uninstall');
    expect(await world.must('cat "$(git rev-parse --git-path hooks)/pre-push"')).toContain('git lfs pre-push');
    await expectUpload(world, 'unguarded');
  });
});
