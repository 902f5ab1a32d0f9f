// Versions other than the one on disk: what only the index holds, and what would undo a commit.
import { worktreeAt } from '../../src/git/locate.ts';
import { findUndoings } from '../../src/ownership/undoings.ts';
import { changesIn } from '../../src/ownership/versions.ts';
import { relationsOf } from '../../src/sessions/caller/relations.ts';
import { expect, test } from '../support/test.js';
import { labelled, look, openOwnership } from './support.js';

async function staged(world, path) {
  const hash = (await world.sh(`git rev-parse -q --verify :${path}`)).stdout.trim();
  return [{ path: world.path(path), version: hash ? { kind: 'blob', hash } : { kind: 'absent' } }];
}

/** Whether a commit of the staged file by that session undoes another's: `stale`, `taken whole`, or nothing. */
async function undoings(world, committer, path) {
  const { sessions, ownership } = openOwnership(world);
  const relations = relationsOf(sessions, { kind: 'agent', agent: committer.agent, candidates: [committer.id] });
  const found = findUndoings({ sessions, ownership, relations }, worktreeAt(world.root), await staged(world, path));
  return found.map(({ isTakenWhole }) => (isTakenWhole ? 'taken whole' : 'stale'));
}

test('lines that only the index holds keep their owner, brackets too', async ({ world, session }) => {
  const ann = await session('pi');
  await ann.edit('README.md', '# Shop', '# Store\n{\nANNS\n}');
  await ann.sh('git add README.md && git restore --source=HEAD --worktree README.md');

  const changes = changesIn(openOwnership(world).ownership, worktreeAt(world.root), await staged(world, 'README.md'));
  expect(labelled(changes, { ann })).toEqual(['-1 ann', '+1 ann', '+2 ann', '+3 ann', '+4 ann']);
});

test.for([
  ['git checkout release -- README.md', ['taken whole']],
  ['git restore --staged --source=HEAD~ README.md', ['taken whole']],
  ['git reset -q HEAD~ -- README.md', ['taken whole']],
  ['git show HEAD~:README.md > README.md && git add README.md', ['taken whole']],
  ['cp ../old.md README.md && git add README.md', ['taken whole']],
  ['cat ../old.md > README.md && git add README.md', ['taken whole']],
  ['git rm -q --cached README.md', []],
  ['cp ../edited.md README.md && git add README.md', []],
  ["sed -i '/ANNS/d' README.md && git add README.md", []],
  ['grep -v ANNS README.md > ../new && mv ../new README.md && git add README.md', []],
  ['git revert -n HEAD', []],
  ['git merge release; git checkout --theirs README.md && git add README.md', []],
  ['git merge release; git checkout release -- README.md', []],
])('after a peer’s commit, `%s` undoes: %j', async ([command, expected], { world, session }) => {
  world.put('../old.md', '# Shop\n');
  world.put('../edited.md', '# Shop\nANNS section\nBOBS last line\n');
  const [ann, bob] = [await session('pi'), await session('claude-code')];
  await ann.sh("printf 'ANNS section\\nANNS last line\\n' >> README.md && git commit -qam Describe");
  await bob.sh(command);

  expect(await undoings(world, bob, 'README.md')).toEqual(expected);
});

test('a copy is still an older version after an edit, unless the peer made the file', async ({ world, session }) => {
  world.put('../old.md', '# Shop\nDraft\n');
  const [ann, bob] = [await session('pi'), await session('claude-code')];
  await ann.sh('echo ANNS | tee -a README.md new.md && git add -A && git commit -qm Describe');
  await bob.sh('cp ../old.md README.md && cp ../old.md new.md');
  look(world, 'README.md');
  await bob.edit('README.md', 'Draft', 'Final');
  await bob.sh('git add -A');

  expect(await undoings(world, bob, 'README.md')).toEqual(['taken whole']);
  expect(await undoings(world, bob, 'new.md')).toEqual([]);
});

test('a commit by plumbing leaves a stale index', async ({ world, session }) => {
  const [ann, bob] = [await session('pi'), await session('claude-code')];
  await ann.write('guide.md', 'ANNS guide\n');
  await ann.sh(`export GIT_INDEX_FILE=../own-index; git read-tree HEAD && git add guide.md &&
    git update-ref HEAD "$(echo Guide | git commit-tree "$(git write-tree)" -p HEAD)"`);
  await bob.sh('git add -u src');

  expect(await undoings(world, bob, 'guide.md')).toEqual(['stale']);
});
