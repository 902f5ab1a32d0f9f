import { describe, expect, test } from '../support/test.js';
import {
  EMPTY_COMMIT,
  expectGuarded,
  filesIn,
  hasConfigHooks,
  ranDuring,
  recording,
  setAsideAndChain,
} from './checks.js';

test('a hook that was there keeps its name, folder and arguments', async ({ world, session }) => {
  for (const name of ['pre-commit', 'commit-msg', 'post-commit'])
    world.put(`.git/hooks/${name}`, recording(world, '$(basename "$0") $(cd "$(dirname "$0")" && pwd) $*'), 0o755);
  const before = await ranDuring(world, EMPTY_COMMIT);

  await world.guard();

  expect(before).toHaveLength(3);
  expect(await ranDuring(world, EMPTY_COMMIT)).toEqual(before);
  await expectGuarded(world, session);
});

test('a hook gets the same standard input as without elbowroom', async ({ world }) => {
  for (const name of ['pre-push', 'reference-transaction'])
    world.put(`.git/hooks/${name}`, recording(world, '$1 $(od -c | tr -d "\\n")'), 0o755);
  await world.must('git init -q --bare ../remote');
  const work = 'git push -q ../remote main release; git push -q ../remote :release; git branch x; git branch -qD x';
  const before = await ranDuring(world, work);
  await world.must('git -C ../remote update-ref -d refs/heads/main');

  await world.guard();

  expect(await ranDuring(world, work)).toEqual(before);
});

test('a hook that fails still stops the commit', async ({ world }) => {
  world.put('.git/hooks/pre-commit', 'echo Lint failed; exit 7\n', 0o755);
  await world.guard();

  expect(await world.sh(EMPTY_COMMIT)).toMatchObject({ status: 1, told: 'Lint failed\n' });
  expect((await world.sh('git hook run pre-commit')).status).toBe(7);
});

test('hooks that are added afterwards run too', async ({ world, session }) => {
  await world.guard();
  const names = ['pre-commit', 'commit-msg', 'post-commit'];
  for (const name of names) world.put(`.git/hooks/${name}`, recording(world, name), 0o755);

  expect(await ranDuring(world, EMPTY_COMMIT)).toEqual(names);
  await expectGuarded(world, session);
});

test('a hook that is not executable stays off', async ({ world }) => {
  world.put('.git/hooks/pre-commit', recording(world, 'off'), 0o644);
  await world.guard();

  expect(await ranDuring(world, EMPTY_COMMIT)).toEqual([]);
});

test('a global core.hooksPath keeps working, and follows a change', async ({ world, session }) => {
  for (const name of ['first', 'second']) world.put(`../home/${name}/pre-commit`, recording(world, name), 0o755);
  await world.must("git config --global core.hooksPath '~/first'");
  await world.guard();

  expect(await ranDuring(world, EMPTY_COMMIT)).toEqual(['first']);
  await world.must("git config --global core.hooksPath '~/second'");
  expect(await ranDuring(world, EMPTY_COMMIT)).toEqual(['second']);
  await expectGuarded(world, session);
});

test('without the data folder, git and its hooks work as before', async ({ world }) => {
  world.put('.git/hooks/pre-commit', recording(world, 'own'), 0o755);
  await world.guard();
  await world.must('rm -r ~/.local/share/elbowroom');

  expect(await world.sh(`${EMPTY_COMMIT} && git rebase -q release`)).toMatchObject({ status: 0, told: '' });
  expect(await ranDuring(world, EMPTY_COMMIT)).toEqual(['own']);
});

test("a hook that a tool writes into git's hooks folder keeps running, and outlasts uninstall", async ({ world }) => {
  await world.guard();
  world.put('../hook', recording(world, 'tool'), 0o755);
  await world.must('cp ../hook "$(git rev-parse --git-path hooks)/pre-commit"');

  expect(await ranDuring(world, `${EMPTY_COMMIT} && elbowroom doctor && ${EMPTY_COMMIT}`)).toEqual(['tool', 'tool']);
  expect(await ranDuring(world, `elbowroom uninstall && ${EMPTY_COMMIT}`)).toEqual(['tool']);
});

describe.skipIf(hasConfigHooks).for(['.git/hooks', 'own'])('with hook files in %s', (own) => {
  const prepare = (world) => world.must(own === 'own' ? 'git config core.hooksPath own' : 'true');

  test.for([true, false])(
    'a tool sets ours aside and chains to it (own hook: %s)',
    async (hasOwn, { world, session }) => {
      await prepare(world);
      if (hasOwn) world.put(`${own}/pre-commit`, recording(world, 'own'), 0o755);
      await world.guard();
      await setAsideAndChain(world, 'pre-commit');
      const expected = hasOwn ? ['own', 'tool'] : ['tool'];

      expect(await ranDuring(world, EMPTY_COMMIT)).toEqual(expected);
      expect(await world.must('elbowroom init --no-agents --no-watch')).toContain('nothing to change');
      await expectGuarded(world, session);
      expect(await ranDuring(world, `elbowroom uninstall && ${EMPTY_COMMIT}`)).toEqual(expected);
    },
  );

  test('our last word is left alone too, once it is set aside and chained to', async ({ world, session }) => {
    await prepare(world);
    await world.guard();
    await setAsideAndChain(world, 'reference-transaction');

    expect(await world.must('elbowroom init --no-agents --no-watch && elbowroom doctor')).toContain(
      'nothing to change',
    );
    await expectGuarded(world, session, '.', '--no-verify');
  });

  test('lines that a tool appends to ours get the input, and outlast uninstall', async ({ world }) => {
    await prepare(world);
    await world.guard();
    world.put(
      '../lines',
      `[ "$1" != prepared ] || { ${recording(world, '$(grep -o refs/heads/.*)').split('\n')[1]}; }\n`,
    );
    await world.must('cat ../lines >> "$(git rev-parse --git-path hooks)/reference-transaction"');

    expect(await ranDuring(world, 'git branch one && elbowroom uninstall && git branch two')).toEqual([
      'refs/heads/one',
      'refs/heads/two',
    ]);
    expect(world.text(`${own}/reference-transaction`)).not.toContain('>>> elbowroom');
  });

  test('a pre-push hook that is added later runs', async ({ world }) => {
    await prepare(world);
    await world.guard();
    world.put(`${own}/pre-push`, recording(world, 'own'), 0o755);

    const push = `git init -q --bare ../remote && ${EMPTY_COMMIT} && git push -q ../remote main`;
    expect(await ranDuring(world, push)).toEqual(['own']);
  });
});

test('a reference-transaction hook that was there is put back by uninstall', async ({ world, session }) => {
  world.put('.git/hooks/reference-transaction', recording(world, 'own'), 0o755);
  const before = filesIn(world.path('.git/hooks'));
  await world.guard();
  await expectGuarded(world, session, '.', '--no-verify');

  await world.must('elbowroom uninstall');

  expect(filesIn(world.path('.git/hooks'))).toEqual(before);
});

test.for(['/dev/null', ''])('hooks that the path %j has turned off stay off', async (path, { world, session }) => {
  world.put('.git/hooks/pre-commit', recording(world, 'off'), 0o755);
  await world.must(`git config core.hooksPath '${path}'`);
  await world.guard();

  expect(await ranDuring(world, EMPTY_COMMIT)).toEqual([]);
  await expectGuarded(world, session);
  expect(await ranDuring(world, `elbowroom uninstall && ${EMPTY_COMMIT}`)).toEqual([]);
});
