// What one tool call costs in the agent hook and the shim.
import { execFileSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileName } from '../files.js';
import { withHookFiles } from '../git-hooks.js';
import { bash, hookCall, installedHook } from '../hook-call.js';
import { logCommand } from '../logs.js';
import { inTurns, passes, timeOnce } from '../timing.js';

const PASSING = { target: 0.3, largeTarget: 0.3 };
/** On the standard workload a block is measured against the rival's. */
const BLOCKING = { largeTarget: 8 };
const RIVAL = 'cc-safety-net@2.4.5';
const DISCARD = 'git reset --hard';

const denies = ({ status, stdout }) => status === 2 || /"permissionDecision": *"deny"/.test(stdout);
const blocks = (rule) => (result) => denies(result) && result.told.includes(`elbowroom: blocked [${rule}]`);

/** Sessions go on working between two calls, so each finds new rows in the logs. */
function afterNewRows(workload, command) {
  for (const actor of [workload.caller, workload.peer]) logCommand(actor, 'git log --oneline -n 3');
  return timeOnce(command(workload));
}

/** @param gitsShare the part of the command's time that is git's own */
function singleCommand(name, targets, command, gitsShare = () => 0) {
  const sample = (workload) => afterNewRows(workload, command) - gitsShare(workload);
  return {
    name,
    ...targets,
    unit: 'N',
    command,
    sample,
    measure: (workload, runs) => inTurns(() => sample(workload), { runs }),
  };
}

function ourHook(name, targets, toolOf, check) {
  const command = (workload) => hookCall(workload, installedHook(workload), toolOf(workload), check);
  return singleCommand(name, targets, command);
}

function throughShim(name, targets, args, check) {
  const command = ({ caller, shim }) => ({
    argv: [join(shim, 'git'), ...args],
    cwd: caller.session.cwd,
    env: { ...caller.env, PATH: `${shim}:${caller.env.PATH}` },
    check,
  });
  return singleCommand(name, targets, command);
}

const warmBlock = ourHook('block-warm', BLOCKING, () => bash(DISCARD), blocks('discard'));

const coldBlock = {
  name: 'block-cold',
  target: 12,
  largeTarget: 60,
  unit: 'N',
  measure(workload, runs) {
    const sample = () => {
      rmSync(join(workload.stage.home, '.cache/elbowroom'), { recursive: true, force: true });
      return timeOnce(warmBlock.command(workload));
    };
    return inTurns(sample, { runs: Math.ceil(runs / 3), warmUps: 0 });
  },
};

function rivalCall(workload, text, check) {
  const prefix = join(workload.stage.folder, 'rival');
  if (!existsSync(prefix))
    execFileSync('npm', ['install', '--prefix', prefix, '--ignore-scripts', '--no-audit', '--silent', RIVAL]);
  return hookCall(workload, `node '${prefix}/node_modules/.bin/cc-safety-net' hook --coding-cli`, bash(text), check);
}

function rival(name, text, check) {
  const measure = (workload, runs) => inTurns(() => timeOnce(rivalCall(workload, text, check)), { runs });
  return { name, unit: 'N', measure };
}

/** The two are close, and the machine drifts from case to case, so they take turns with each other. */
const againstRival = ({ name, sample }) => ({
  name: `${name}-vs-rival`,
  target: 1,
  unit: 'times',
  measure(workload, runs) {
    const yardstick = { name: RIVAL, sample: () => timeOnce(rivalCall(workload, DISCARD, denies)) };
    return inTurns(() => sample(workload), { runs, yardstick });
  },
});

const isRefused = ({ status, told }) => status === 1 && told.includes('blocked [sweep]');

function commitAll({ caller }, env, check) {
  return {
    argv: ['git', 'commit', '-qam', 'Everything'],
    cwd: caller.session.cwd,
    env: { ...caller.env, ...env },
    check,
  };
}

/** Git stages every file before it runs a hook. That is no part of the gate's time, and a hook that only refuses shows it. */
function stagingTime(workload) {
  const env = withHookFiles(workload, { 'pre-commit': 'exit 1' });
  return timeOnce(commitAll(workload, env, ({ status }) => status === 1));
}

const warmBlocks = [
  warmBlock,
  ourHook('block-sweep', BLOCKING, () => bash('git add -A && git commit -m Everything'), blocks('sweep')),
  throughShim('block-shim', BLOCKING, ['add', '-A'], isRefused),
  singleCommand('block-git-hook', BLOCKING, (workload) => commitAll(workload, {}, isRefused), stagingTime),
];

const read = ({ stage }) => ({ tool_name: 'Read', tool_input: { file_path: join(stage.root, fileName(1)) } });

/** The floor: an empty sh script in the place of ours. */
function emptyHook(workload) {
  const command = installedHook(workload).replace(/\S+\/agent-hook/, '/dev/null');
  return hookCall(workload, command, bash('npm test 2>&1'), passes);
}

/** The floor of a block that concerns the whole tree. Like a gate, it does not refresh the index. */
const bareStatus = ({ caller }) => ({
  argv: ['git', '--no-optional-locks', 'status', '--porcelain=v2', '--no-renames', '-uall'],
  cwd: caller.session.cwd,
  env: caller.env,
  check: passes,
});

export const toolCalls = [
  ourHook('pass-npm-test', PASSING, () => bash('npm test 2>&1'), passes),
  ourHook('pass-git-status', PASSING, () => bash('git status'), passes),
  ourHook('pass-read', PASSING, read, passes),
  throughShim('pass-shim', PASSING, ['rev-parse', 'HEAD'], passes),
  singleCommand('pass-empty-hook', {}, emptyHook),
  ...warmBlocks,
  singleCommand('bare-status', {}, bareStatus),
  coldBlock,
  rival('cc-safety-net-pass', 'npm test 2>&1', (result) => result.status === 0 && !denies(result)),
  rival('cc-safety-net-block', DISCARD, denies),
  ...warmBlocks.map(againstRival),
];
