// Ordinary work that looks like a collision. It goes through, and the guard says nothing.
import { expectQuiet } from '../support/collision.js';
import { describe, expect, test } from '../support/test.js';
import { looked } from '../support/watching.js';

describe.for(['shim', 'full'])('with %s gates', (setup) => {
  async function play({ world, session }, commands, prepare) {
    await world.guard(setup);
    const [ann, bob] = [await session('pi'), await session('claude-code')];
    await prepare?.(ann, bob);
    for (const command of commands) await expectQuiet(bob.sh(command));
    if (setup === 'full') await looked(world);
    for (const one of [ann, bob])
      expect(await world.must('elbowroom inbox', { env: one.env })).not.toContain('warning');
    expect(await world.json('log')).toEqual([]);
  }

  test('a session takes back its own commit, and discards it', ({ world, session }) =>
    play({ world, session }, [
      'git cherry-pick release',
      "sed -i 's/cart3 = 3/cart3 = 33/' src/cart.js && echo new > new.txt && git add -A && git commit -qm Mine",
      'git rebase -q --force-rebase HEAD~2',
      'git reset -q HEAD~2',
      'git checkout -q . && git clean -qf',
    ]));

  test('a session cleans up after its own script, beside a peer', ({ world, session }) =>
    play(
      { world, session },
      [
        `node -e "for (const name of ['x.tmp', 'y.txt']) fs.writeFileSync(name, name)"`,
        'git clean -f x.tmp && git add y.txt && git commit -qm Y',
      ],
      (ann) => ann.touch('cart', 3, 'ANNS'),
    ));

  test('a session writes and discards in one command, beside a peer', ({ world, session }) =>
    play(
      { world, session },
      ['echo x >> README.md && git checkout -q README.md && echo t > t && git clean -qf t'],
      (ann) => ann.touch('cart', 3, 'ANNS'),
    ));

  test('a session branches, squashes, stashes and drops on its own', ({ world, session }) =>
    play(
      { world, session },
      [
        'git switch -qc topic && git commit -qam Tax && git switch -q main',
        'git merge -q --squash topic && git commit -qm Squashed && git branch -qD topic',
        'echo more >> README.md',
        'git stash -q && git stash drop -q',
      ],
      (_, bob) => bob.touch('tax', 3, 'BOBS'),
    ));

  test('a session resolves its own rebase', ({ world, session }) =>
    play({ world, session }, [
      'echo Mine. >> README.md && git commit -qam Mine',
      '! git rebase release',
      'git checkout --theirs README.md && git add README.md && git rebase --continue',
    ]));

  test('two sessions take turns on one file', ({ world, session }) =>
    play(
      { world, session },
      ['git add -A && git commit -qm Bob', 'git pull -q --rebase . release'],
      async (ann, bob) => {
        await ann.touch('cart', 3, 'ANNS');
        await ann.sh('git commit -qam Ann');
        await bob.write('src/cart.js', 'rewritten\n');
      },
    ));
});
