import { worktreeOf } from '../../src/git/locate.ts';
import { readStatus } from '../../src/git/status.ts';
import { expect, test } from '../support/test.js';

test.for(['sha1', 'sha256'])('each kind of change is read as git has it, with %s', async (format, { world }) => {
  await world.must(`git init -q -b main --object-format=${format} ../other && cd ../other
    for name in 'a b' staged both gone kept; do echo "$name" > "$name"; done; git add . && git commit -qm One
    git checkout -qb side && echo side > both && git commit -qam Side
    git checkout -q main && echo main > both && git commit -qam Main && ! git merge -q side
    echo more >> 'a b'; chmod +x staged && git add staged; rm gone; git rm -q --cached kept
    echo new > intended && git add -N intended; echo new > loose`);
  const root = world.path('../other');
  const inHead = async (name, mode = '100644') => ({
    mode,
    hash: (await world.must(`git rev-parse 'HEAD:${name}'`, { cwd: root })).trim(),
  });

  const { files } = readStatus(worktreeOf(root));

  const flags = ['staged', 'unstaged', 'untracked', 'unmerged'];
  const rows = files.map((file) => [
    file.path.slice(root.length + 1),
    [file.head, file.index, file.diskMode, flags.filter((flag) => file[flag]).join(' ')],
  ]);
  expect(Object.fromEntries(rows)).toEqual({
    'a b': [await inHead('a b'), await inHead('a b'), '100644', 'unstaged'],
    staged: [await inHead('staged'), await inHead('staged', '100755'), '100755', 'staged'],
    both: [await inHead('both'), undefined, '100644', 'staged unstaged unmerged'],
    gone: [await inHead('gone'), await inHead('gone'), undefined, 'unstaged'],
    kept: [await inHead('kept'), undefined, undefined, 'staged unstaged untracked'],
    intended: [undefined, undefined, '100644', 'unstaged'],
    loose: [undefined, undefined, undefined, 'unstaged untracked'],
  });
  expect(rows).toHaveLength(7);
});
