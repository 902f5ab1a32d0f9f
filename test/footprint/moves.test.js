import { expect, test } from './support.js';

const BRANCHES = `git worktree add -qb side ../side && git remote add origin ../nowhere
  git update-ref refs/remotes/origin/topic release && git tag v1 release`;

test.for([
  ['git checkout release', { to: 'release', how: 'existing' }],
  ['git checkout release --', { to: 'release', how: 'existing' }],
  ['git checkout -', { to: 'release', how: 'existing' }],
  ['git switch @{-1}', { to: 'release', how: 'existing' }],
  ['git checkout topic', { to: 'topic', how: 'existing' }],
  ['git checkout -t origin/topic', { to: 'topic', how: 'create', startPoint: 'origin/topic' }],
  ['git checkout -qbfresh release', { to: 'fresh', how: 'create', startPoint: 'release' }],
  ['git switch --create=fresh', { to: 'fresh', how: 'create' }],
  ['git checkout -B release', { to: 'release', how: 'reset' }],
  ['git checkout --orphan pages', { to: 'pages', how: 'orphan' }],
  ['git branch fresh && git checkout fresh', { to: 'fresh', how: 'existing' }],
  ['git fetch . release:fetched && git checkout fetched', { to: 'fetched', how: 'existing' }],
  ['git symbolic-ref HEAD refs/heads/release', { to: 'release', how: 'existing' }],
  ['git rebase main release', { to: 'release', how: 'existing' }],
  ['git checkout v1', { to: 'v1', how: 'detach' }],
  ['git switch -d release', { to: 'release', how: 'detach' }],
  ['git checkout --detach', { to: 'HEAD', how: 'detach' }],
])('%s moves HEAD', async ([command, move], { shop }) => {
  await shop.must(BRANCHES);
  expect(shop.parts(command, 'moves')).toEqual([{ from: 'main', ...move }]);

  await shop.must(command);

  expect(shop.branch()).toBe(move.how === 'detach' ? undefined : move.to);
});

test.for([
  'git checkout main',
  'git switch main',
  'git checkout HEAD',
  'git checkout -B main',
  'git checkout release README.md',
  'git checkout README.md',
  'git checkout nowhere',
  'git checkout side',
  'git checkout -b release',
  'git checkout --no-guess topic',
  'git switch v1',
  'git switch -h release',
  'git symbolic-ref --short HEAD',
  'git bisect start',
])('%s leaves HEAD where it is', async (command, { shop, world }) => {
  await shop.must(BRANCHES);
  expect(shop.footprints(command)).toEqual([]);

  await world.sh(command);

  expect(shop.branch()).toBe('main');
});

test('a new branch is a move even if its name cannot be known', ({ shop }) => {
  expect(shop.parts('git switch -c "fix-$(date +%s)"', 'moves')).toMatchObject([{ from: 'main', how: 'create' }]);
});

test('bisect moves HEAD when it starts to search, and when it ends', async ({ shop }) => {
  for (const subject of ['One', 'Two', 'Three']) await shop.commit(subject);
  expect(shop.parts('git bisect start HEAD HEAD~3', 'moves')).toMatchObject([{ from: 'main', how: 'detach' }]);

  await shop.must('git bisect start HEAD HEAD~3');

  expect(shop.parts('git bisect reset', 'moves')).toEqual([{ to: 'main', how: 'existing' }]);
});
