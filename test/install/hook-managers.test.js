import { resolve } from 'node:path';
import { describe, expect, test } from '../support/test.js';
import { EMPTY_COMMIT, expectGuarded, isInstalled, ranDuring, recording } from './checks.js';

const HUSKY = resolve('node_modules/.bin/husky');

async function commitFile(world, path, content) {
  world.put(path, content);
  await world.must(`git add ${path} && git commit -qm 'Set up the hooks'`);
}

describe('husky', () => {
  test('keeps running, also when it runs again, and a later worktree is guarded', async ({ world, session }) => {
    await commitFile(world, '.husky/pre-commit', recording(world, 'husky'));
    await world.must(HUSKY);
    await world.guard();

    expect(await ranDuring(world, EMPTY_COMMIT)).toEqual(['husky']);
    expect(await ranDuring(world, `${HUSKY} && ${EMPTY_COMMIT}`)).toEqual(['husky']);
    expect(await world.must('git status --porcelain')).toBe('');
    await world.must('git worktree add -qb later ../later');
    await expectGuarded(world, session, '../later');
  });

  test('can be installed afterwards, and outlasts uninstall', async ({ world, session }) => {
    await commitFile(world, '.husky/pre-commit', recording(world, 'husky'));
    await world.guard();
    await world.must(`${EMPTY_COMMIT} && ${HUSKY}`);

    expect(await ranDuring(world, EMPTY_COMMIT)).toEqual(['husky']);
    await expectGuarded(world, session);
    expect(await ranDuring(world, `elbowroom uninstall && ${EMPTY_COMMIT}`)).toEqual(['husky']);
  });
});

describe.skipIf(!isInstalled('lefthook'))('lefthook', () => {
  async function configure(world) {
    await commitFile(world, '.lefthook/pre-commit/note', recording(world, 'lefthook'));
    await commitFile(world, 'lefthook.yml', 'pre-commit:\n  jobs:\n    - script: note\n      runner: sh\n');
  }

  test('keeps running, also when it reinstalls itself', async ({ world, session }) => {
    await configure(world);
    await world.must('lefthook install');
    await world.guard();

    expect(await ranDuring(world, EMPTY_COMMIT)).toEqual(['lefthook']);
    for (const again of ['lefthook install', 'lefthook install --force']) {
      expect(await ranDuring(world, `${again} && ${EMPTY_COMMIT}`)).toEqual(['lefthook']);
      expect(await ranDuring(world, EMPTY_COMMIT)).toEqual(['lefthook']);
    }
    await world.must('elbowroom doctor');
    await world.must('lefthook install');
    await expectGuarded(world, session);
  });

  test('can be installed afterwards, and outlasts uninstall', async ({ world }) => {
    await configure(world);
    await world.guard();
    await world.must('lefthook install && elbowroom uninstall');

    expect(await ranDuring(world, EMPTY_COMMIT)).toEqual(['lefthook']);
  });
});

describe.skipIf(!isInstalled('pre-commit'))('the pre-commit framework', () => {
  async function configure(world) {
    await commitFile(world, 'note', recording(world, 'framework'));
    const hook = { id: 'note', name: 'note', entry: 'sh note', language: 'system', always_run: true };
    await commitFile(world, '.pre-commit-config.yaml', JSON.stringify({ repos: [{ repo: 'local', hooks: [hook] }] }));
  }

  test('keeps running', async ({ world, session }) => {
    await configure(world);
    await world.must('pre-commit install');
    await world.guard();

    expect(await ranDuring(world, EMPTY_COMMIT)).toEqual(['framework']);
    await expectGuarded(world, session);
  });

  test('can be installed afterwards in the way that the manual gives', async ({ world }) => {
    await configure(world);
    await world.guard();
    await world.must('GIT_CONFIG=/dev/null pre-commit install');

    expect(await ranDuring(world, EMPTY_COMMIT)).toEqual(['framework']);
  });
});
