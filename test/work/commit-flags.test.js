import { annAndBob, expectQuiet } from '../support/collision.js';
import { expect, test } from '../support/test.js';
import { isInstalled, marksIn, stateOf } from './checkout.js';

const DATES = { GIT_AUTHOR_DATE: '1700000000 +0100', GIT_COMMITTER_DATE: '1700000000 +0100' };

test("git's flags give the very commit that git makes", async ({ world }) => {
  world.put('../message', '\nSubject  \n\n\n# Kept\nBody\n\n');
  world.put('.git/hooks/prepare-commit-msg', '#!/bin/sh\necho "Source: $2" >> "$1"\n', 0o755);
  world.put('.git/hooks/commit-msg', '#!/bin/sh\necho "Checked: yes" >> "$1"\n', 0o755);
  const start = await world.must('git rev-parse HEAD');
  const made = (program, flags) =>
    world.must(
      `git reset -q --hard ${start}echo 1 >> README.md; ${program} commit -aq ${flags}; git cat-file commit HEAD`,
      { env: DATES },
    );

  for (const flags of [
    "-sm One -m Two --trailer 'Refs: 7' --trailer Acked-by=Ann --author 'Bob <bob@example.com>' --date '2020-02-02 10:00 +0200'",
    '-F ../message --no-verify --author demo',
    '-C release',
    '--amend --no-edit -s',
    '--amend --reset-author --message=-dash',
    '--fixup HEAD',
    '--allow-empty -nm "#12 Empty"',
  ])
    expect(await made('elbowroom', flags), flags).toBe(await made('git', flags));
});

test.skipIf(!isInstalled('ssh-keygen'))('-S signs, and a signature that fails changes nothing', async ({ world }) => {
  await world.must(`ssh-keygen -qt ed25519 -N '' -f ../key; git config gpg.format ssh
    git config user.signingKey ${world.dir}/key; echo 1 >> README.md`);
  const before = await stateOf(world);

  expect((await world.sh('elbowroom commit -S/missing -m Signed')).status).toBe(1);
  expect(await stateOf(world)).toBe(before);
  expect(await world.must('elbowroom commit -qm Signed -S README.md; git cat-file commit HEAD')).toContain('gpgsig');
});

test("--amend replaces one's own commit, and never a peer's", async ({ world, session }) => {
  const { ann, bob } = await annAndBob({ world, session }, 'git');
  await bob.sh('elbowroom commit -m Tax');
  await bob.touch('cart', 9, 'MORE');

  await expectQuiet(bob.sh('elbowroom commit --amend --no-edit'));

  expect(await world.must('git log --format=%s')).toBe('Tax\nStart the shop\n');
  expect(await marksIn(world, 'git show')).toBe('MORE BOBS');
  const before = await stateOf(world);
  expect(world.shown(await ann.sh('elbowroom commit --amend -m Cart'))).toMatchInlineSnapshot(`
    "exit 1
    elbowroom: blocked [rewrite]: this amend drops a commit that another session made.
      <hash> "Tax"  claude-code <claude-code> "Work on the shop", busy
    Make your change as a new commit on top of it, or ask:
      $ elbowroom send <claude-code> 'May I rewrite your commit <hash>?'
    If that will not do, ask your user, who can run \`elbowroom allow <id>\`.
    "
  `);
  expect(await stateOf(world)).toBe(before);
});

test('--json says what was committed and left out, also on a detached HEAD', async ({ world, session }) => {
  await world.must('git checkout -q --detach');
  const { bob } = await annAndBob({ world, session }, 'git');

  expect(world.shown(await bob.sh('elbowroom commit -m Tax --json'))).toMatchInlineSnapshot(`
    "exit 0
    {
      "commit": "<hash>",
      "branch": null,
      "files": [
        "<world>/shop/src/tax.js"
      ],
      "leftOut": [
        {
          "path": "<world>/shop/src/cart.js",
          "owners": [
            "<pi>"
          ],
          "lines": "src/cart.js:3"
        }
      ],
      "waiting": []
    }
    "
  `);
  expect(await world.must('git log --format=%s main; git log -1 --format=%s')).toBe('Start the shop\nTax\n');
});
