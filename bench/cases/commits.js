// What the gates add to ordinary work: the same work is timed with and without them.
import { execSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { changed, changeLine, fileName, lineOf } from '../files.js';
import { withHookFiles } from '../git-hooks.js';
import { bash, hookCall, installedHook } from '../hook-call.js';
import { inTurns, passes, timeOnce } from '../timing.js';

const THINKING = 300;

const shell = (actor, text, env = {}, check = passes) =>
  timeOnce({ argv: ['sh', '-c', text], cwd: actor.session.cwd, env: { ...actor.env, ...env }, check });

function changeAndCommit(workload, actor, change = (file) => changeLine(actor, file, 20)) {
  const file = workload.untouchedFile();
  change(file);
  return `git add ${fileName(file)} && git commit -qm 'Change ${fileName(file)}'`;
}

/** Gives a function that times one tool call's hook for an event. */
function hooksOf(workload, tool, id = randomUUID()) {
  const fields = (event) => ({ ...tool, tool_use_id: id, hook_event_name: event });
  return (event) => timeOnce(hookCall(workload, installedHook(workload, event), fields(event), passes));
}

/** An agent whose hooks run around its commit runs them around its edit too. */
function editWithHooks(workload, file) {
  const [id, line] = [randomUUID(), lineOf(file, 20)];
  const input = { file_path: join(workload.stage.root, fileName(file)), old_string: line, new_string: changed(line) };
  const hook = hooksOf(workload, { tool_name: 'Edit', tool_input: input }, id);
  hook('PreToolUse');
  changeLine(workload.caller, file, 20, id);
  hook('PostToolUse');
}

/** The agent hook before the command, the shim and git's hooks in it, and the agent hook after it. */
function throughAllGates(workload, edit) {
  const { caller, shim } = workload;
  const text = changeAndCommit(workload, caller, (file) => edit(workload, file));
  const hook = hooksOf(workload, bash(text));
  return hook('PreToolUse') + shell(caller, text, { PATH: `${shim}:${caller.env.PATH}` }) + hook('PostToolUse');
}

function addedToCommit(workload, runs, edit = editWithHooks) {
  const { caller } = workload;
  // Hooks that are off would add nothing.
  shell(caller, 'git commit -qam Everything', {}, ({ told }) => told.includes('blocked [sweep]'));
  const off = withHookFiles(workload);
  async function sample() {
    const guarded = throughAllGates(workload, edit);
    // The last hook looks at the worktree in the background. That goes on while the model thinks, and not in the next call.
    await sleep(THINKING + workload.size.changedFiles);
    return guarded - shell(caller, changeAndCommit(workload, caller), off);
  }
  return inTurns(sample, { runs });
}

const commit = { name: 'commit', target: 4, largeTarget: 8, unit: 'N', measure: addedToCommit };

/** The gate before the commit must then also work out the file's owners, as after an edit by a script. */
const ofUnseenEdit = {
  name: 'commit-of-unseen-edit',
  unit: 'N',
  measure: (workload, runs) => addedToCommit(workload, runs, ({ caller }, file) => changeLine(caller, file, 20)),
};

const besideUnowned = {
  ...commit,
  name: 'commit-beside-unowned',
  async measure(workload, runs) {
    const names = Array.from({ length: workload.size.changedFiles }, () => fileName(workload.untouchedFile()));
    for (const name of names) appendFileSync(join(workload.stage.root, name), '// changed by nobody\n');
    const result = await addedToCommit(workload, runs);
    const { root: cwd, env } = workload.stage;
    execSync('git checkout-index -f --stdin -u', {
      cwd,
      env: { ...env, ...withHookFiles(workload) },
      input: names.join('\n'),
    });
    return result;
  },
};

/** A rebase needs a clean worktree. Gives a function that rebases 50 commits there onto a base that has moved. */
async function topicOf(workload) {
  await workload.must('git branch base; git worktree add -qb topic ../topic');
  const actor = await workload.stage.enter(workload.caller.format, { cwd: join(workload.stage.folder, 'topic') });
  for (let count = 0; count < 50; count++) shell(actor, changeAndCommit(workload, actor));
  const off = withHookFiles(workload);
  return (env) => {
    shell(actor, "git branch -f base $(git commit-tree -p base -m More 'base^{tree}')", off);
    return shell(actor, 'git rebase -q base', env);
  };
}

const topics = new WeakMap();

/** Git starts `reference-transaction` some 500 times, so an empty sh script in that hook is the yardstick. */
function rebase(name, target, variablesOf) {
  async function measure(workload, runs) {
    if (!topics.has(workload)) topics.set(workload, await topicOf(workload));
    const rebaseWith = topics.get(workload);
    const [off, empty] = [withHookFiles(workload), withHookFiles(workload, { 'reference-transaction': '' })];
    const variables = variablesOf(workload);
    let bare;
    const yardstick = { name: 'an empty hook', sample: () => rebaseWith(empty) - (bare = rebaseWith(off)) };
    return inTurns(() => rebaseWith(variables) - bare, { runs: Math.ceil(runs / 2), warmUps: 1, yardstick });
  }
  return { name, target, largeTarget: target, unit: 'times', measure };
}

export const commits = [
  commit,
  ofUnseenEdit,
  besideUnowned,
  rebase('rebase-50', 1.15, ({ shim, caller }) => ({ PATH: `${shim}:${caller.env.PATH}` })),
  // Before git 2.54 we have a second hook that fires for each commit.
  rebase('rebase-two-empty-hooks', undefined, (workload) =>
    withHookFiles(workload, { 'reference-transaction': '', 'post-index-change': '' }),
  ),
];
