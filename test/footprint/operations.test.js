import { expect, test } from './support.js';

async function stopInConflict(shop, command) {
  await shop.must('echo Open. >> README.md && git commit -qam Open');
  await shop.world.sh(command);
  await shop.must('echo resolved > README.md && echo unstaged >> src/cart.js');
}

test.for([
  ['merge', ['README.md']],
  ['cherry-pick', ['README.md']],
  ['rebase', ['README.md', 'src/cart.js']],
])('aborting a %s joins it and discards what git then discards', async ([kind, lost], { shop, world }) => {
  await stopInConflict(shop, `git ${kind} release`);

  expect(shop.parts(`git ${kind} --abort`, 'joins')).toMatchObject([{ kind }]);
  expect(shop.discarded(`git ${kind} --abort`)).toEqual(lost);

  await shop.must(`git ${kind} --abort`);
  expect(world.text('README.md')).not.toContain('resolved');
  expect(world.text('src/cart.js').includes('unstaged')).toBe(!lost.includes('src/cart.js'));
});

test('whatever concludes a merge joins it', async ({ shop }) => {
  await stopInConflict(shop, 'git merge release');

  for (const command of ['commit -a', 'merge --continue', 'merge --quit', 'reset --hard', 'checkout --theirs .']) {
    expect(shop.parts(`git ${command}`, 'joins'), command).toMatchObject([{ kind: 'merge' }]);
  }
  expect(shop.footprints('git rebase --abort')).toEqual([]);
});

test('autostash takes tracked changes off the disk, by option or by setting', async ({ shop }) => {
  await shop.must('echo mine >> src/cart.js && echo new > loose.txt');

  expect(shop.parts('git merge --autostash release', 'discards')).toMatchObject([{ how: 'autostash' }]);
  expect(shop.discarded('git pull --rebase --autostash')).toEqual(['src/cart.js']);
  expect(shop.footprints('git rebase release')).toEqual([]);

  await shop.must('git config rebase.autoStash true');

  expect(shop.discarded('git rebase release')).toEqual(['src/cart.js']);
  expect(shop.footprints('git rebase --no-autostash release; git merge release')).toEqual([]);
});
