import { spawnSync } from 'node:child_process';
import { setImmediate as yieldToSignals } from 'node:timers/promises';

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** Runs `{argv, cwd, env, input, check}` once. Gives its milliseconds, or throws if it did not do what it should. */
export function timeOnce({ argv: [program, ...args], cwd, env, input, check }) {
  const start = performance.now();
  const result = spawnSync(program, args, { cwd, env, input, encoding: 'utf8', maxBuffer: 1 << 28 });
  const time = performance.now() - start;
  const told = `${result.stdout}${result.stderr}`;
  if (!check({ ...result, told }))
    throw new Error(`\`${[program, ...args].join(' ')}\` exited with ${result.status}: ${told.slice(0, 600)}`);
  return time;
}

export const passes = ({ status, told }) => status === 0 && !told.includes('elbowroom:');

/** Medians of `sample()` and of `node -e 0` (N), taken in turns so that a busy machine slows both alike. */
export async function inTurns(sample, { runs, warmUps = 2 }) {
  const bareNode = { argv: [process.execPath, '-e', '0'], env: {}, check: passes };
  const [times, nodes] = [[], []];
  for (let run = -warmUps; run < runs; run++) {
    nodes.push(timeOnce(bareNode));
    times.push(await sample());
    await yieldToSignals();
  }
  const [time, node] = [times, nodes].map((values) => median(values.slice(warmUps)));
  return { value: time / node, detail: `${time.toFixed(1)} ms, N = ${node.toFixed(1)} ms` };
}
