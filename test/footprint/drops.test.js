import { worktreeAt } from '../../src/git/locate.ts';
import { pushFootprint, refMoveFootprint } from '../../src/footprint/hooks.ts';
import { expect, test } from './support.js';

async function makeHistory(shop) {
  await shop.commit('One');
  await shop.commit('Two');
  await shop.must(
    'git init -q --bare ../origin && git remote add origin ../origin && git push -qu origin main release',
  );
}

test.for([
  ['git commit --amend -m New', 'main', ['Two']],
  ['git reset HEAD~2', 'main', ['Two', 'One']],
  ['git reset --soft @^', 'main', ['Two']],
  ['git reset --hard release', 'main', ['Two', 'One']],
  ['git reset HEAD~1 -- Two.txt', 'main', []],
  ['git checkout -B main HEAD~1', 'main', ['Two']],
  ['git switch -C release', 'release', ['Mark the release']],
  ['git branch -f release', 'release', ['Mark the release']],
  ['git branch -f main HEAD~1', 'main', []],
  ['git branch release', 'release', []],
  ['git branch -M release', 'release', ['Mark the release']],
  ['git update-ref refs/heads/main HEAD~1', 'main', ['Two']],
  ["git update-ref --stdin <<< 'update HEAD HEAD~1'", 'main', ['Two']],
  ['git rebase HEAD~2', 'main', []],
  ['git rebase --keep-base release', 'main', []],
  ['git rebase', 'main', []],
  ['git pull --no-rebase --no-edit origin release', 'main', []],
  ['git push -f origin HEAD~1:main', 'origin/main', ['Two']],
  ['git push origin +release:refs/heads/main', 'origin/main', ['Two', 'One']],
  ['git push origin release:main', 'origin/main', []],
  ['git push -nf origin release:main', 'origin/main', []],
  ['git push --force-with-lease', 'origin/main', []],
  ['git commit --allow-empty -m Mine && git commit --allow-empty --amend -m New', 'main', []],
  ['git commit --allow-empty -m Mine && git reset --hard HEAD~1', 'main', []],
  ['git commit --allow-empty -m Mine && git reset --hard HEAD~2', 'main', ['Two']],
  ['git cherry-pick release && git reset --hard HEAD^', 'main', []],
  ['git merge --no-edit release && git reset --hard ORIG_HEAD', 'main', []],
  ['git switch release && git reset --hard HEAD~1', 'release', ['Mark the release']],
  ['git switch -c try && git reset --hard HEAD~1', 'main', []],
  ['git switch --detach && git commit --amend -m New', 'main', []],
  ['git branch backup && git reset --hard HEAD~1', 'main', ['Two']],
])('%s drops from %s what its footprint says', async ([command, ref, subjects], { shop }) => {
  await makeHistory(shop);

  expect(shop.dropped(command)).toEqual(subjects);
  expect(await shop.droppedByRunning(command, ref)).toEqual(subjects);
});

test('deleting a branch drops only commits that no other ref keeps', async ({ shop }) => {
  expect(shop.dropped('git branch -D release')).toEqual(['Mark the release']);
  expect(shop.dropped('git update-ref -d refs/heads/release')).toEqual(['Mark the release']);
  expect(shop.dropped('git branch -d release')).toEqual([]);
  expect(shop.dropped('git merge release && git branch -D release')).toEqual([]);

  await shop.must('git tag kept release');

  expect(shop.dropped('git branch --delete --force release')).toEqual([]);
});

test('deleting a remote branch drops only commits that no other ref keeps', async ({ shop }) => {
  await makeHistory(shop);
  expect(shop.dropped('git push origin :release')).toEqual([]);

  await shop.must('git branch -D release');

  expect(shop.dropped('git push --delete origin release')).toEqual(['Mark the release']);
  expect(shop.dropped('git push --mirror')).toEqual(['Mark the release']);
});

test('moving a spare branch drops the commits made on it, and not those that it inherited', async ({ shop }) => {
  await shop.must('git branch spare release');

  expect(shop.dropped('git branch -f spare main')).toEqual([]);
  expect(shop.dropped('git branch -f release main')).toEqual(['Mark the release']);
});

test.for([
  ['git rebase release', []],
  ['git rebase --signoff HEAD~1', []],
  ['git pull --rebase origin release', []],
  ['GIT_SEQUENCE_EDITOR=: git rebase -i --autosquash release', []],
  ['git rebase --onto HEAD~2 HEAD~1', ['One']],
  ['git rebase -i HEAD~1', ['Two']],
])('%s drops only what it may not replay', async ([command, subjects], { shop }) => {
  await makeHistory(shop);

  expect(shop.dropped(command)).toEqual(subjects);
});

test('a fast-forwarding rebase drops nothing', ({ shop }) => {
  expect(shop.footprints('git rebase release')).toEqual([]);
});

test('the hooks find the same commits from what git hands them', async ({ shop, world }) => {
  await makeHistory(shop);
  const worktree = worktreeAt(world.root);
  const [two, one] = (await shop.must('git rev-parse HEAD HEAD~1')).split('\n');
  const subjects = ({ drops }) => drops?.commits.map(({ subject }) => subject);

  expect(subjects(pushFootprint(worktree, `HEAD~1 ${one} refs/heads/main ${two}\n`))).toEqual(['Two']);
  expect(subjects(pushFootprint(worktree, `HEAD ${two} refs/heads/new ${'0'.repeat(40)}\n`))).toBeUndefined();
  expect(subjects(refMoveFootprint(worktree, 'refs/heads/main', undefined, one))).toEqual(['Two']);
  expect(subjects(refMoveFootprint(worktree, 'refs/heads/main', one, two))).toBeUndefined();
});

test('packing a ref is not deleting it', async ({ shop, world }) => {
  const hash = (await shop.must('git pack-refs --all && git rev-parse release')).trim();
  const worktree = worktreeAt(world.root);

  expect(refMoveFootprint(worktree, 'refs/heads/release', hash).drops).toBeUndefined();
  expect(refMoveFootprint(worktree, 'refs/heads/release').drops.commits).toEqual([
    { hash, subject: 'Mark the release' },
  ]);
});

test('git history loses the commit that it names, and not those that it replays', async ({ shop }) => {
  await shop.commit('older');
  await shop.commit('newer');
  await shop.makeChanges();

  for (const verb of ['drop', 'fixup', 'reword', 'split']) {
    expect(shop.dropped(`git history ${verb} HEAD~1`)).toEqual(['older']);
  }
  expect(shop.taken('git history fixup HEAD~1', 'commit')).toEqual(['src/added.js', 'src/tax.js']);
  expect(shop.footprints('git history drop --dry-run HEAD~1; git history drop missing')).toEqual([]);
});
