// Every gate, by name. `start.ts` runs this as `gate.cjs <name> [args]`.
import { appendFileSync } from 'node:fs';
import { failOpen } from '../engine/fail-open.ts';
import { type Answer } from '../engine/request.ts';
import { beginOnlyRequest } from '../platform/scope.ts';
import { agentGate } from './agent.ts';
import { expectEarlyStatus } from './early-status.ts';
import { conclude, REFUSED } from './exit.ts';
import { type Hook, openHook } from './git-hooks/hook.ts';
import { GIT_HOOKS } from './git-hooks/index.ts';
import { preCheckout } from './pre-checkout.ts';

type Gate = (args: string[]) => number;

const TIME_LIMIT = 5000;

const gitHook =
  (run: (hook: Hook, args: string[]) => Answer): Gate =>
  (args) => {
    const hook = openHook();
    return hook ? conclude(run(hook, args)) : 0;
  };

const GATES: Record<string, Gate> = {
  agent: agentGate,
  'pre-checkout': preCheckout,
  ...Object.fromEntries(Object.entries(GIT_HOOKS).map(([name, run]) => [name, gitHook(run)])),
};

function run([name = '', ...args]: string[]): number {
  const probe = process.env.ELBOWROOM_PROBE;
  if (probe && name !== 'agent') {
    appendFileSync(probe, `${name}\n`);
    return REFUSED;
  }
  // Every missing file is an error, and no gate prints a stack.
  Error.stackTraceLimit = 0;
  beginOnlyRequest(Math.round(Date.now() + TIME_LIMIT - process.uptime() * 1000));
  expectEarlyStatus();
  return GATES[name]?.(args) ?? 0;
}

// All output is written synchronously, so nothing is left to wait for.
try {
  process.exit(run(process.argv.slice(2)));
} catch (error) {
  process.exit(conclude(failOpen(error, { gate: process.argv[2] ?? '', cwd: '.' })));
}
