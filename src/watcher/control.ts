import { setTimeout as sleep } from 'node:timers/promises';
import { attempt, createOnce, removeFile } from '../files/write.ts';
import { currentSlot, spawnWatcher, wantedMarker, type WatcherRecord } from '../journal/watcher-state.ts';
import { Failure } from '../model/failure.ts';
import type { Repository } from '../model/worktree.ts';
import { isRunning } from '../platform/processes.ts';
import { logFile } from './log.ts';
import { installedBuild, pidHint, programFile } from './slot.ts';

const START_WITHIN = 60_000;
const STOP_WITHIN = 10_000;

async function until(condition: () => boolean, limit: number): Promise<boolean> {
  for (const end = Date.now() + limit; Date.now() < end; await sleep(20)) if (condition()) return true;
  return false;
}

async function end(repository: Repository, { process: watcher }: WatcherRecord): Promise<void> {
  const isGone = (): boolean => !(isRunning(watcher) ?? currentSlot(repository).holder);
  for (const signal of ['SIGTERM', 'SIGKILL']) {
    // Where its process is hidden, its pid may mean another one. It then leaves because it is no longer wanted.
    if (isRunning(watcher)) attempt(() => process.kill(watcher.pid, signal));
    if (await until(isGone, STOP_WITHIN)) return;
  }
  throw new Failure('failed', `the watcher (pid ${watcher.pid}) did not stop.`);
}

/** Resolves once a watcher of this version of the program is watching, whoever started it. */
export async function startWatcher(repository: Repository): Promise<void> {
  createOnce(wantedMarker(repository));
  const running = currentSlot(repository).holder;
  if (running && running.build !== installedBuild() && isRunning(running.process)) await end(repository, running);

  const isReady = (): boolean => currentSlot(repository).holder?.phase === 'ready';
  // A start can lose the slot to a watcher that is just leaving, so it gets more than one try.
  for (let tries = 0; tries < 3 && !isReady(); tries++) {
    const child = currentSlot(repository).holder
      ? undefined
      : spawnWatcher(repository, process.execPath, programFile());
    const hasFailed = (): boolean =>
      !(child?.exitCode === null && !child.signalCode) && !currentSlot(repository).holder;
    if (!(await until(() => isReady() || hasFailed(), START_WITHIN))) break;
  }
  if (!isReady()) throw new Failure('failed', 'the watcher did not start.', [`Its log is ${logFile(repository)}.`]);
}

/** Resolves once it has gone. Gates do not restart it. */
export async function stopWatcher(repository: Repository): Promise<void> {
  removeFile(wantedMarker(repository));
  const { holder } = currentSlot(repository);
  if (holder) await end(repository, holder);
  removeFile(pidHint(repository));
}
