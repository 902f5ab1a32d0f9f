// These come last: every other case is measured without a watcher. They read /proc, and so need Linux.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { changeLine, fileName } from '../files.js';
import { median } from '../timing.js';

const BULK_FILES = 30_000;
const IDLE_SECONDS = 20;
const TICKS_PER_SECOND = 100;

const textOf = (path) => (existsSync(path) ? readFileSync(path, 'utf8') : '');

function cpuSeconds(pid) {
  // Its own user and system time, and that of the git processes that it has waited for.
  const ticks = textOf(`/proc/${pid}/stat`).split(') ').at(-1).split(' ').slice(11, 15);
  return ticks.reduce((sum, count) => sum + Number(count), 0) / TICKS_PER_SECOND;
}

/** The pid of the watcher, once it has finished its first look. */
async function settledWatcher({ stage, must }) {
  await must('elbowroom watch start');
  const pid = Number(textOf(join(stage.root, '.git/elbowroom/watcher.pid')));
  for (let tries = 0; tries < 120; tries++) {
    const before = cpuSeconds(pid);
    await sleep(1000);
    if (cpuSeconds(pid) - before < 0.05) break;
  }
  return pid;
}

async function secondsToNote({ stage, caller, peer, untouchedFile }) {
  const file = untouchedFile();
  changeLine(peer, file, 5);
  await sleep(1000);
  const start = performance.now();
  changeLine(caller, file, 30);
  while (!textOf(stage.env.CROSS_SESSION_BOARD).includes(fileName(file))) {
    if (performance.now() - start > 60_000) throw new Error(`no note about ${fileName(file)} reached the board`);
    await sleep(5);
  }
  return (performance.now() - start) / 1000;
}

const note = {
  name: 'watcher-note',
  target: 0.5,
  largeTarget: 1,
  unit: 's',
  async measure(workload, runs) {
    await settledWatcher(workload);
    const times = [];
    while (times.length < runs / 3) times.push(await secondsToNote(workload));
    return { value: median(times), detail: `slowest ${Math.max(...times).toFixed(2)} s` };
  },
};

const idle = {
  name: 'watcher-idle',
  target: 0.5,
  unit: '% CPU',
  async measure(workload) {
    const pid = await settledWatcher(workload);
    // V8 goes on tidying its heap for a while after the last work.
    await sleep(IDLE_SECONDS * 1000);
    const before = cpuSeconds(pid);
    await sleep(IDLE_SECONDS * 1000);
    return { value: (100 * (cpuSeconds(pid) - before)) / IDLE_SECONDS, detail: `over ${IDLE_SECONDS} s` };
  },
};

const memory = {
  name: 'watcher-memory',
  target: 100,
  largeTarget: 150,
  unit: 'MB',
  async measure(workload) {
    const status = textOf(`/proc/${await settledWatcher(workload)}/status`);
    const megabytes = (field) => Number(status.match(new RegExp(`${field}:\\s+(\\d+)`))[1]) / 1024;
    return { value: megabytes('VmRSS'), detail: `resident; peak ${megabytes('VmHWM').toFixed(0)} MB` };
  },
};

const memoryBesideBulk = {
  ...memory,
  name: 'watcher-memory-bulk',
  async measure(workload) {
    await settledWatcher(workload);
    for (let file = 0; file < BULK_FILES; file++) {
      const folder = join(workload.stage.root, `venv/package${Math.floor(file / 20)}`);
      mkdirSync(folder, { recursive: true });
      writeFileSync(join(folder, `module${file}.py`), `value${file} = ${file}\n`.repeat(300));
    }
    return memory.measure(workload);
  },
};

export const watcher = [note, idle, memory, memoryBesideBulk];
