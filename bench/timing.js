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

const BARE_NODE = {
  name: 'N',
  sample: () => timeOnce({ argv: [process.execPath, '-e', '0'], env: {}, check: passes }),
};

/** Medians of `sample()` and of a yardstick, taken in turns so that a busy machine slows both alike. */
export async function inTurns(sample, { runs, warmUps = 2, yardstick = BARE_NODE }) {
  const [times, yardsticks] = [[], []];
  for (let run = -warmUps; run < runs; run++) {
    yardsticks.push(yardstick.sample());
    times.push(await sample());
    await yieldToSignals();
  }
  const [time, unit] = [times, yardsticks].map((values) => median(values.slice(warmUps)));
  return { value: time / unit, detail: `${time.toFixed(1)} ms, ${yardstick.name} = ${unit.toFixed(1)} ms` };
}
