// What the git hooks add: the same work is timed with and without them.
import { execSync } from 'node:child_process';
import { mkdirSync, renameSync, writeFileSync } from 'node:fs';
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

let topic;

/** A rebase needs a clean worktree. Gives a function that rebases 50 commits there onto a base that has moved. */
async function topicOf(workload) {
  if (topic) return topic;
  await workload.must('git branch base; git worktree add -qb topic ../topic');
  const actor = await workload.stage.enter(workload.caller.format, { cwd: join(workload.stage.folder, 'topic') });
  for (let count = 0; count < 50; count++) commitOneLine(workload, actor);
  const moveBase = "git -c core.hooksPath=/dev/null branch -f base $(git commit-tree -p base -m More 'base^{tree}')";
  return (topic = (...options) => {
    execSync(moveBase, { cwd: workload.stage.root, env: workload.stage.env });
    return git(actor, [...options, 'rebase', '-q', 'base']);
  });
}

const rebase = {
  name: 'rebase-50',
  target: 25,
  unit: 'N',
  measure: async (workload, runs) => added(workload, await topicOf(workload), { runs, warmUps: 1 }),
};

/** What no sh script in this hook can go below. */
const emptyHook = {
  name: 'rebase-50-empty-hook',
  unit: 'N',
  async measure(workload, runs) {
    const rebaseWith = await topicOf(workload);
    const folder = join(workload.stage.folder, 'empty-hook');
    mkdirSync(folder);
    writeFileSync(join(folder, 'reference-transaction'), '#!/bin/sh\n', { mode: 0o700 });
    const sample = () => withoutHooks(workload, () => rebaseWith('-c', `core.hooksPath=${folder}`) - rebaseWith());
    return inTurns(sample, { runs, warmUps: 1 });
  },
};

export const gitHooks = [commit, rebase, emptyHook];
