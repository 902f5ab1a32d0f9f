// Measures the guard in turns with `node -e 0` (N), and compares it with its targets. Exits 1 if one is missed.
import { cpus } from 'node:os';
import { Command } from 'commander';
import { commits } from './cases/commits.js';
import { ownWorkCommands } from './cases/own-work.js';
import { toolCalls } from './cases/tool-calls.js';
import { watcher } from './cases/watcher.js';
import { writeScripts } from './keep.js';
import { Stage } from './source.js';
import { buildWorkload, SIZES } from './workload.js';

const CASES = [...toolCalls, ...commits, ...ownWorkCommands, ...watcher];

const program = new Command('npm run bench --')
  .argument('[case...]', `only cases whose name holds one of these words: ${CASES.map(({ name }) => name).join(', ')}`)
  .option('--large', 'ten times the workload')
  .option('--runs <count>', 'samples for each quick case', Number, 21)
  .option('--keep', 'keep the workload and its sessions until Ctrl-C, with a script for each single command')
  .parse();
const { large, runs, keep } = program.opts();
const chosen = CASES.filter(({ name }) => !program.args.length || program.args.some((word) => name.includes(word)));
if (chosen.length === 0 || !(runs >= 1)) program.help({ error: true });

/** Whether the case ran, and met its target. */
async function report(workload, { name, unit, measure, ...targets }) {
  const target = large ? targets.largeTarget : targets.target;
  try {
    const { value, detail } = await measure(workload, runs);
    const isMet = target === undefined || value <= target;
    const verdict = target === undefined ? '' : `${isMet ? 'ok  ' : 'MISS'} at most ${target}`;
    console.log(`${name.padEnd(25)}${value.toFixed(2).padStart(8)} ${unit.padEnd(7)}${verdict.padEnd(19)}${detail}`);
    return isMet;
  } catch (error) {
    console.log(`${name.padEnd(25)}FAILED: ${error.message}`);
    return false;
  }
}

const stage = new Stage();
process.once('SIGINT', () => stage.clear().finally(() => process.exit(130)));
try {
  const size = large ? SIZES.large : SIZES.standard;
  const workload = await buildWorkload(stage, size);
  console.log(
    `${cpus().length} x ${cpus()[0]?.model}, Node ${process.version}, ${await workload.must('git --version')}`,
  );
  console.log(
    `${size.files} files (${size.changedFiles} changed), ${size.sessions} live sessions, ${size.oldLogs} old logs\n`,
  );
  for (const one of chosen) if (!(await report(workload, one))) process.exitCode = 1;
  if (keep) {
    console.log(`\nScripts are in ${writeScripts(workload, CASES)}. Ctrl-C (process ${process.pid}) removes it all.`);
    await new Promise(() => {});
  }
} finally {
  await stage.clear();
}
