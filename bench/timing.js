import { spawnSync } from 'node:child_process';
import { setImmediate as yieldToSignals } from 'node:timers/promises';

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** This process is large, and its own fork would add some milliseconds to every sample. So a shell takes the time. */
const STOPWATCH = 'start=$EPOCHREALTIME; "$@" 3>&-; status=$?; echo "$start $EPOCHREALTIME" >&3; exit $status';

/** Runs `{argv, cwd, env, input, check}` once. Gives its milliseconds, or throws if it did not do what it should. */
export function timeOnce({ argv: [program, ...args], cwd, env, input, check }) {
  const options = { cwd, env, input, encoding: 'utf8', maxBuffer: 1 << 28, stdio: Array(4).fill('pipe') };
  const result = spawnSync('bash', ['--norc', '-pc', STOPWATCH, 'stopwatch', program, ...args], options);
  const [start, end] = result.output?.[3].split(' ').map(Number) ?? [];
  if (!start) throw new Error('The benchmark needs bash 5 or later.');
  const told = `${result.stdout}${result.stderr}`;
  if (!check({ ...result, told }))
    throw new Error(`\`${[program, ...args].join(' ')}\` exited with ${result.status}: ${told.slice(0, 600)}`);
  return (end - start) * 1000;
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
