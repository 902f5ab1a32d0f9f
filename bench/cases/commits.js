// What the gates add to ordinary work: the same work is timed with and without them.
import { execSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { changeLine, fileName } from '../files.js';
import { bash, hookCall, installedHook } from '../hook-call.js';
import { inTurns, passes, timeOnce } from '../timing.js';

/** Turns off git's hooks, whether they are files or, from git 2.54, settings. */
function withHooksIn({ stage }, folder) {
  const listed = execSync("git config --name-only --get-regexp '^hook\\..*\\.command$' || true", {
    cwd: stage.root,
    env: stage.env,
  });
  const keys = listed.toString().split('\n').filter(Boolean);
  const settings = [`core.hooksPath=${folder}`, ...keys.map((key) => key.replace(/command$/, 'enabled=false'))];
  return { GIT_CONFIG_PARAMETERS: settings.map((setting) => `'${setting}'`).join(' ') };
}

const shell = (actor, text, env = {}, check = passes) =>
  timeOnce({ argv: ['sh', '-c', text], cwd: actor.session.cwd, env: { ...actor.env, ...env }, check });

function changeAndCommit(workload, actor) {
  const file = workload.untouchedFile();
  changeLine(actor, file, 20);
  return `git add ${fileName(file)} && git commit -qm 'Change ${fileName(file)}'`;
}

/** The agent hook before the command, the shim and git's hooks in it, and the agent hook after it. */
function throughAllGates(workload) {
  const { caller, shim } = workload;
  const text = changeAndCommit(workload, caller);
  const call = { ...bash(text), tool_use_id: randomUUID() };
  const hook = (event) =>
    timeOnce(hookCall(workload, installedHook(workload, event), { ...call, hook_event_name: event }, passes));
  return hook('PreToolUse') + shell(caller, text, { PATH: `${shim}:${caller.env.PATH}` }) + hook('PostToolUse');
}

function addedToCommit(workload, runs) {
  const { caller } = workload;
  // Hooks that are off would add nothing.
  shell(caller, 'git commit -qam Everything', {}, ({ told }) => told.includes('blocked [sweep]'));
  const off = withHooksIn(workload, '/dev/null');
  return inTurns(() => throughAllGates(workload) - shell(caller, changeAndCommit(workload, caller), off), { runs });
}

const commit = { name: 'commit', target: 4, largeTarget: 8, unit: 'N', measure: addedToCommit };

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
      env: { ...env, ...withHooksIn(workload, '/dev/null') },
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
  const off = withHooksIn(workload, '/dev/null');
  return (env) => {
    shell(actor, "git branch -f base $(git commit-tree -p base -m More 'base^{tree}')", off);
    return shell(actor, 'git rebase -q base', env);
  };
}

/** Git starts `reference-transaction` some 500 times, so an empty sh script in that hook is the floor. */
const rebase = {
  name: 'rebase-50',
  target: 1.15,
  largeTarget: 1.15,
  unit: 'times',
  async measure(workload, runs) {
    const rebaseWith = await topicOf(workload);
    const folder = join(workload.stage.folder, 'empty-hook');
    mkdirSync(folder);
    writeFileSync(join(folder, 'reference-transaction'), '#!/bin/sh\n', { mode: 0o700 });
    const [off, empty] = ['/dev/null', folder].map((path) => withHooksIn(workload, path));
    let bare;
    const yardstick = { name: 'an empty hook', sample: () => rebaseWith(empty) - (bare = rebaseWith(off)) };
    const PATH = `${workload.shim}:${workload.caller.env.PATH}`;
    return inTurns(() => rebaseWith({ PATH }) - bare, { runs, warmUps: 1, yardstick });
  },
};

export const commits = [commit, besideUnowned, rebase];
