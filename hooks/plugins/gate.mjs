// Starts the gate without blocking the agent's event loop. Whatever happens to it, the tool call goes on.
import { spawn } from 'node:child_process';
import { isShimOn, LAUNCHER } from './places.mjs';

/** A little more than the gate's own deadline, which gives a better reason. */
const TIMEOUT = 6000;

const failedOpen = (why) => ({ text: `elbowroom: error [failed-open]: ${why}, so this call was not checked.` });

/** A guess for hooks/early-status, as hooks/agent-hook makes it. A wrong one only costs time. */
const namesFiles = (command) =>
  /^git (add|commit) /.test(command) && !/ -[aAu]| -[a-z]a| --all | \. |\/ |git push/.test(`${command} `);

function start(args, payload, options) {
  const child = spawn(LAUNCHER, ['gate', ...args], { cwd: '/', detached: true, ...options });
  child.on('error', () => {});
  child.stdin?.on('error', () => {}).end(JSON.stringify({ ...payload, host_pid: process.pid }));
  return child;
}

/** The gate may be a child of the launcher. */
function killGroup({ pid }) {
  try {
    process.kill(-pid, 'SIGKILL');
  } catch {
    // It has just ended.
  }
}

function replyOf(output) {
  try {
    const { permissionDecisionReason: refusal, additionalContext: text } = JSON.parse(output).hookSpecificOutput;
    return { refusal, text };
  } catch {
    return {};
  }
}

/** Resolves to `{refusal?, text?}`. With `needsStatus`, git reads the worktree while Node starts. */
export function askGate(agent, payload, needsStatus) {
  const isDeciding = payload.hook_event_name === 'PreToolUse';
  const early = needsStatus ? ['--status-of', payload.cwd] : [];
  const shim = isShimOn() ? ['--shim'] : [];
  const env = { ...process.env, ELBOWROOM_NAMES_FILES: namesFiles(payload.tool_input?.command) ? '1' : '' };
  return new Promise((resolve) => {
    const child = start([...early, 'agent', agent, ...shim], payload, { env, stdio: ['pipe', 'pipe', 'ignore'] });
    const finish = (reply, failure) => {
      clearTimeout(timer);
      resolve(failure && isDeciding ? failedOpen(failure) : reply);
    };
    const timer = setTimeout(() => {
      killGroup(child);
      finish({}, 'it took too long to decide');
    }, TIMEOUT);
    let output = '';
    child.stdout?.setEncoding('utf8').on('data', (text) => (output += text));
    // The launcher is gone, as after `uninstall`.
    child.on('error', () => finish({}));
    child.on('close', (status) => finish(replyOf(output), ![0, 3].includes(status) && 'the gate crashed'));
  });
}

export function informGate(agent, payload) {
  start(['agent', agent, '--background'], payload, { stdio: ['pipe', 'ignore', 'ignore'] }).unref();
}
