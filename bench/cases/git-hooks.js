// What the git hooks add: the same work is timed with and without them.
import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { changeLine, fileName } from '../files.js';
import { inTurns, passes, timeOnce } from '../timing.js';

const git = (actor, args, check = passes) =>
  timeOnce({ argv: ['git', ...args], cwd: actor.session.cwd, env: actor.env, check });

function withoutHooks({ stage }, work) {
  const settings = join(stage.root, '.git/elbowroom/gitconfig');
  renameSync(settings, `${settings}.off`);
  try {
    return work();
  } finally {
    renameSync(`${settings}.off`, settings);
  }
}

function added(workload, work, options) {
  // Hooks that are off would add nothing.
  git(workload.caller, ['commit', '-qam', 'Everything'], ({ told }) => told.includes('blocked [sweep]'));
  return inTurns(() => work() - withoutHooks(workload, work), options);
}

function commitOneLine(workload, actor) {
  const file = workload.untouchedFile();
  changeLine(actor, file, 20);
  git(actor, ['add', fileName(file)]);
  return git(actor, ['commit', '-qm', `Change ${fileName(file)}`]);
}

const commit = {
  name: 'commit',
  target: 3.5,
  unit: 'N',
  measure: (workload, runs) => added(workload, () => commitOneLine(workload, workload.caller), { runs }),
};

const rebase = {
  name: 'rebase-50',
  target: 25,
  unit: 'N',
  async measure(workload, runs) {
    // A rebase needs a clean worktree.
    await workload.must(`git worktree add -qb topic ../topic
      for base in base0 base1; do git branch $base $(git commit-tree -p HEAD -m $base 'HEAD^{tree}'); done`);
    const actor = await workload.stage.enter(workload.caller.format, { cwd: join(workload.stage.folder, 'topic') });
    for (let count = 0; count < 50; count++) withoutHooks(workload, () => commitOneLine(workload, actor));
    let turn = 0;
    const work = () => git(actor, ['rebase', '-q', '--onto', `base${turn++ % 2}`, 'HEAD~50']);
    return added(workload, work, { runs: Math.ceil(runs / 4), warmUps: 1 });
  },
};

export const gitHooks = [commit, rebase];
