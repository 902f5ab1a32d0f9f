import { annAndBob, expectQuiet } from '../support/collision.js';
import { describe, expect, test } from '../support/test.js';
import { isInstalled, marksIn } from './checkout.js';

/** Bob makes one change of each kind, beside Ann's line in the cart and her new file. */
async function everyKind({ world, session }) {
  await world.must(String.raw`printf '\0old' > logo.bin; echo run > run.sh; ln -s README.md link; echo old > swap
    mkdir old; seq 9 > old/name.txt; echo ANY > 'a1.txt'; git add -A; git commit -qm Kinds`);
  const { ann, bob } = await annAndBob({ world, session }, 'git');
  await ann.write('anns.txt', 'ANNS\n');
  await bob.touch('cart', 12, 'BOBS');
  await bob.write('with space/-dash [1]*.txt', 'BOBS');
  await bob.write('empty', '');
  await bob.sh(String.raw`printf '\0new' > logo.bin; echo more >> run.sh; chmod +x run.sh; ln -sf src/tax.js link; rm src/config.js
    git mv old/name.txt moved.txt; rm swap`);
  await bob.write('swap/inner', 'BOBS\n');
  await bob.sh(String.raw`node -e "fs.writeFileSync(Buffer.from('caf\xe9.txt', 'latin1'), 'BOBS')"`);
  return { ann, bob };
}

const STATUS = 'git status --porcelain -uall';
const ONLY_ANNS = ' M src/cart.js\n?? anns.txt\n';
/** The tree of all that is on disk in a folder. */
const treeIn = (world, folder) =>
  world.must(
    `cd '${folder}'; export GIT_INDEX_FILE=${world.dir}/index; rm -f $GIT_INDEX_FILE; git add -A; git write-tree`,
  );

describe('new, deleted, renamed, binary and executable files, symlinks and odd names', () => {
  test('diff shows the same whether or not each file can be named to git', async ({ world, session }) => {
    const { bob } = await everyKind({ world, session });
    const patches = async (paths) => (await bob.sh(`elbowroom diff ${paths}`)).stdout.split(/^(?=diff --git )/m);

    const [notUtf8, ...others] = await patches('');

    expect(notUtf8).toContain('caf\\351.txt');
    expect(await patches("':!caf*'")).toEqual(others);
  });

  test('diff, commit --branch, add and commit agree on them', async ({ world, session }) => {
    const { bob } = await everyKind({ world, session });

    expect(world.shown(await bob.sh('elbowroom diff --stat'))).toMatchInlineSnapshot(`
      "exit 0
       "caf\\351.txt"  |  1 +
       empty  |  0
       link  |  2 +-
       logo.bin  | Bin 4 -> 4 bytes
       old/name.txt => moved.txt |  0
       run.sh  |  1 +
       src/cart.js  |  2 +-
       src/config.js  |  1 -
       src/tax.js  |  2 +-
       swap  |  1 -
       swap/inner  |  1 +
       with space/-dash [1]*.txt |  1 +
       12 files changed, 7 insertions(+), 5 deletions(-)
      "
    `);
    await expectQuiet(bob.sh('elbowroom diff > ../own.patch && elbowroom commit --branch vat -m Kinds'));
    await expectQuiet(bob.sh('elbowroom add && git write-tree > ../staged'));
    expect(world.shown(await bob.sh('elbowroom commit -m Kinds'))).toMatchInlineSnapshot(`
      "exit 0
      Committed <hash> on main, 13 files:
        caf\\xe9.txt
        empty
        link
        logo.bin
        moved.txt
        old/name.txt
        run.sh
        src/cart.js
        src/config.js
        src/tax.js
        swap
        swap/inner
        with space/-dash [1]*.txt
      Left out:
        anns.txt:1  pi <pi>
        src/cart.js:3  pi <pi>
      "
    `);

    expect(await world.must(STATUS)).toBe(ONLY_ANNS);
    const patched = await world.must(`export GIT_INDEX_FILE=../index
      git read-tree HEAD^; git apply --cached ../own.patch; git write-tree`);
    const tree = await world.must('git rev-parse HEAD^{tree}');
    expect([patched, world.text('../staged'), await world.must('git rev-parse vat^{tree}')]).toEqual([
      tree,
      tree,
      tree,
    ]);
    expect(await marksIn(world, 'git diff')).toBe('ANNS');
  });

  test('discard takes them away, and restore brings them back', async ({ world, session }) => {
    const { bob } = await everyKind({ world, session });
    const before = await treeIn(world, '.');

    const { stdout } = await bob.sh('elbowroom discard');

    expect(await world.must(STATUS), stdout).toBe(ONLY_ANNS);
    expect(await marksIn(world, 'git diff')).toBe('ANNS');
    const restored = await bob.sh('rm src/config.js old/name.txt swap && elbowroom restore .');
    expect(await treeIn(world, '.'), stdout + restored.told + (await world.must(STATUS))).toBe(before);
  });

  test('move carries them', async ({ world, session }) => {
    const { bob } = await everyKind({ world, session });
    await bob.sh('elbowroom commit --branch expected -m Kinds');

    const { worktree } = JSON.parse((await bob.sh('elbowroom move vat --json')).stdout);

    expect(await world.must(STATUS)).toBe(ONLY_ANNS);
    expect(await treeIn(world, worktree)).toBe(await world.must('git rev-parse expected^{tree}'));
  });
});

test('paths start in the current folder, and may be odd', async ({ world, session }) => {
  const { bob } = await annAndBob({ world, session }, 'git');
  for (const name of ['src/-n', 'src/[id].js', 'src/i.js', 'top.js']) await bob.write(name, 'BOBS\n');
  const files = async (words) => {
    const { stdout } = await bob.sh(`cd src && elbowroom commit --dry-run --json ${words}`);
    return JSON.parse(stdout).files.map((path) => path.slice(world.root.length + 1));
  };

  expect(await files('-- -n ../top.js')).toEqual(['src/-n', 'top.js']);
  expect(await files("':(literal)[id].js'")).toEqual(['src/[id].js']);
  expect(await files("'t*.js'")).toEqual(['src/tax.js']);
  expect(await files('')).toContain('top.js');
  expect(world.shown(await bob.sh('cd src && elbowroom discard ../../outside'))).toMatchInlineSnapshot(`
    "exit 2
    elbowroom: error: ../../outside matches no file in this worktree.
    "
  `);
});

test('with core.autocrlf, the commit has LF and the disk keeps CRLF', async ({ world, session }) => {
  await world.must('git config core.autocrlf true && rm src/*.js && git checkout -q .');
  const { bob } = await annAndBob({ world, session }, 'git');
  await bob.touch('cart', 4, 'BOBS');

  await expectQuiet(bob.sh('elbowroom commit -m Tax'));
  await bob.touch('cart', 9, 'MORE');
  await expectQuiet(bob.sh('elbowroom discard'));

  expect(await world.must('git ls-files --eol src/cart.js')).toMatch(/^i\/lf +w\/crlf/);
  expect([await marksIn(world, 'git show HEAD:src/cart.js'), await marksIn(world, 'cat src/cart.js')]).toEqual([
    'BOBS',
    'ANNS BOBS',
  ]);
  expect(await world.must('git diff --numstat')).toBe('1\t1\tsrc/cart.js\n');
});

test.for([
  ['.gitattributes', 'src/*.js'],
  ['src/.gitattributes', '*.js'],
])('diff and commit follow the line ends that %s sets', async ([file, pattern], { world, session }) => {
  await world.must(`echo '${pattern} text eol=crlf' > ${file} && git add -A && git commit -qm Attributes
    rm src/*.js && git checkout -q .`);
  const { bob } = await annAndBob({ world, session }, 'git');
  await bob.touch('cart', 9, 'BOBS');

  const { stdout } = await bob.sh('elbowroom diff');
  await expectQuiet(bob.sh('elbowroom commit -m Tax'));

  expect(stdout).toBe(await world.must('git diff-tree -p HEAD^ HEAD'));
  expect(await world.must('git diff --numstat HEAD^ HEAD')).toBe('1\t1\tsrc/cart.js\n1\t1\tsrc/tax.js\n');
});

const FILTERS = {
  'git-lfs': "git lfs install --local && git lfs track 'src/*.js'",
  'git-crypt': "git-crypt init && echo 'src/*.js filter=git-crypt diff=git-crypt' > .gitattributes",
};

for (const [program, setUp] of Object.entries(FILTERS)) {
  test.skipIf(!isInstalled(program))(
    `a file under ${program} is split, and stored through it`,
    async ({ world, session }) => {
      await world.must(`${setUp} && git add --renormalize . && git add -A`);
      // Git dates a commit only to the second, so it must be plainly older than the edits.
      await world.must(`GIT_COMMITTER_DATE='@${Math.floor(Date.now() / 1000) - 60} +0000' git commit -qm Filter`);
      const { ann, bob } = await annAndBob({ world, session }, 'git');
      await bob.touch('cart', 15, 'MORE');
      await expectQuiet(bob.sh('elbowroom discard src/cart.js'));
      expect(await marksIn(world, 'cat src/cart.js')).toBe('ANNS');
      await bob.touch('cart', 12, 'BOBS');
      const inHead = 'git cat-file --filters HEAD:src/cart.js';

      expect((await bob.sh('git commit -am Tax')).told).toContain('blocked [sweep]');
      await expectQuiet(bob.sh('elbowroom commit -m Tax'));

      expect((await bob.sh('git commit -am All')).told).toContain('blocked [sweep]');
      await expectQuiet(ann.sh("elbowroom check -- 'git commit -am Cart' >/dev/null"));
      expect([await marksIn(world, inHead), await marksIn(world, 'git cat-file blob HEAD:src/cart.js')]).toEqual([
        'BOBS',
        '',
      ]);
      await bob.touch('cart', 15, 'MORE');
      await expectQuiet(bob.sh('elbowroom commit -m More'));
      await bob.touch('cart', 18, 'LATE');
      await expectQuiet(bob.sh('elbowroom discard'));
      expect([await marksIn(world, inHead), await marksIn(world, 'cat src/cart.js')]).toEqual([
        'BOBS MORE',
        'ANNS BOBS MORE',
      ]);
      await expectQuiet(ann.sh('elbowroom commit -m Cart'));
      expect([await marksIn(world, inHead), await world.must(STATUS)]).toEqual(['ANNS BOBS MORE', '']);
      await bob.touch('tax', 9, 'MORE');
      await expectQuiet(bob.sh('touch src/cart.js && git commit -qam More'));
    },
  );
}
