import { execFile } from 'node:child_process';
import { HOOKS } from './places.mjs';

const SCRIPT = '. "$1/agent-filter" && classify "$1" "$2" && echo "checked $effects"';

/** Resolves to what ../agent-filter says of a shell command. Where it cannot be run, the gate is asked. */
export function effectsOf(command) {
  const args = ['-fc', SCRIPT, 'sh', HOOKS, JSON.stringify(command).slice(1, -1).slice(0, 100_000)];
  return new Promise((resolve) => {
    execFile('/bin/sh', args, { cwd: '/', timeout: 2000 }, (error, output) => {
      const words = error ? ['writes'] : output.split(/\s/);
      resolve({ writes: words.includes('writes'), git: words.includes('git'), runs: words.includes('runs') });
    });
  });
}
