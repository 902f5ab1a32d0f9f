// What one tool call costs in Claude Code's hook, run as Claude Code runs it: through sh, with JSON on standard input.
import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileName } from '../files.js';
import { logCommand } from '../logs.js';
import { inTurns, passes, timeOnce } from '../timing.js';

const RIVAL = 'cc-safety-net@2.4.5';
const DISCARD = 'git reset --hard';

const bash = (command) => ({ tool_name: 'Bash', tool_input: { command } });
const denies = ({ status, stdout }) => status === 2 || /"permissionDecision": *"deny"/.test(stdout);
const blocks = (rule) => (result) => denies(result) && result.told.includes(`elbowroom: blocked [${rule}]`);

function installedHook({ stage }) {
  const settings = JSON.parse(readFileSync(join(stage.home, '.claude/settings.json'), 'utf8'));
  return settings.hooks.PreToolUse[0].hooks[0].command;
}

function hookCall({ caller }, hook, tool, check) {
  const { id, cwd } = caller.session;
  const payload = { session_id: id, transcript_path: caller.format.logPath(caller.session), cwd };
  const input = JSON.stringify({ ...payload, hook_event_name: 'PreToolUse', ...tool, tool_use_id: randomUUID() });
  return { argv: ['sh', '-c', hook], cwd, env: caller.env, input, check };
}

/** Sessions go on working between two calls, so each finds new rows in the logs. */
function afterNewRows(workload, command) {
  for (const actor of [workload.caller, workload.peer]) logCommand(actor, 'git log --oneline -n 3');
  return timeOnce(command(workload));
}

function singleCommand(name, target, command) {
  return {
    name,
    target,
    unit: 'N',
    command,
    measure: (workload, runs) => inTurns(() => afterNewRows(workload, command), { runs }),
  };
}

function ourHook(name, target, toolOf, check) {
  const command = (workload) => hookCall(workload, installedHook(workload), toolOf(workload), check);
  return singleCommand(name, target, command);
}

function throughShim(name, target, args, check) {
  const command = ({ caller, shim }) => ({
    argv: [join(shim, 'git'), ...args],
    cwd: caller.session.cwd,
    env: { ...caller.env, PATH: `${shim}:${caller.env.PATH}` },
    check,
  });
  return singleCommand(name, target, command);
}

const warmBlock = ourHook('block-warm', 3, () => bash(DISCARD), blocks('discard'));

/** A cold start may run out of time, but must keep its progress. All tries count. */
function timeUntilBlocked(command, triesLeft = 10) {
  let ranOut = false;
  const check = (result) => (ranOut = triesLeft > 1 && result.told.includes('took too long')) || command.check(result);
  return timeOnce({ ...command, check }) + (ranOut ? timeUntilBlocked(command, triesLeft - 1) : 0);
}

const coldBlock = {
  name: 'block-cold',
  target: 12,
  unit: 'N',
  measure(workload, runs) {
    const sample = () => {
      rmSync(join(workload.stage.home, '.cache/elbowroom'), { recursive: true, force: true });
      return timeUntilBlocked(warmBlock.command(workload));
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
const againstRival = {
  name: 'block-against-rival',
  target: 1,
  unit: 'times',
  measure(workload, runs) {
    const yardstick = { name: RIVAL, ...rivalCall(workload, DISCARD, denies) };
    return inTurns(() => afterNewRows(workload, warmBlock.command), { runs, yardstick });
  },
};

const read = ({ stage }) => ({ tool_name: 'Read', tool_input: { file_path: join(stage.root, fileName(1)) } });

export const toolCalls = [
  ourHook('pass-npm-test', 0.3, () => bash('npm test 2>&1'), passes),
  ourHook('pass-git-status', 0.3, () => bash('git status'), passes),
  ourHook('pass-read', 0.3, read, passes),
  throughShim('pass-shim', 0.3, ['rev-parse', 'HEAD'], passes),
  warmBlock,
  ourHook('block-sweep', 3, () => bash('git add -A && git commit -m Everything'), blocks('sweep')),
  throughShim('block-shim', 3, ['add', '-A'], ({ status, told }) => status === 1 && told.includes('blocked [sweep]')),
  coldBlock,
  rival('cc-safety-net-pass', 'npm test 2>&1', (result) => result.status === 0 && !denies(result)),
  rival('cc-safety-net-block', DISCARD, denies),
  againstRival,
];
