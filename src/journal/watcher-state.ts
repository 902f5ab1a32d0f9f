// Who the repository's watcher is. Each watcher takes the next number in `watcher/`, and the highest number holds
// the slot. Only one process can create a given file, and a dead holder is simply outnumbered: no lock is left behind.
import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { readRecord } from '../files/records.ts';
import { attempt, createOnce, removeFile, replaceFile, uniqueName } from '../files/write.ts';
import { plainEnvironment } from '../git/environment.ts';
import type { ProcessRef } from '../model/session.ts';
import type { Repository } from '../model/worktree.ts';
import { listFolder, statOf } from '../platform/disk.ts';
import { pathIn } from '../platform/paths.ts';
import { dataDir, launcherPath } from '../platform/places.ts';
import { ancestors, isRunning } from '../platform/processes.ts';

export interface WatcherRecord {
  process: ProcessRef;
  /** A copy of the repository has these files too, but not the watcher. */
  commonDir: string;
  /** Identifies the installed program that it runs. */
  build: string;
  phase: 'starting' | 'ready' | 'ended';
}

export interface Slot {
  number: number;
  /** Present while its holder lives. */
  holder?: WatcherRecord;
}

export interface WatcherState {
  state: 'running' | 'stopped' | 'dead' | 'never';
  pid?: number;
}

/** How often the watcher touches its record, which shows that it lives where its process cannot be seen. */
export const HEARTBEAT = 5000;
const SILENCE = 4 * HEARTBEAT;

/** Set for a watcher that was started in the background. It must not undo a stop that came meanwhile. */
export const BACKGROUND = 'ELBOWROOM_WATCHER_BACKGROUND';

export const slotsFolder = ({ stateDir }: Repository): string => pathIn(stateDir, 'watcher');
export const slotFile = (repository: Repository, number: number): string =>
  pathIn(slotsFolder(repository), `${number}.json`);
export const wantedMarker = ({ stateDir }: Repository): string => pathIn(stateDir, 'watcher.wanted');

export const highestNumber = (repository: Repository): number =>
  Math.max(0, ...listFolder(slotsFolder(repository)).map((name) => Number(/^(\d+)\.json$/.exec(name)?.[1] ?? 0)));

const isRecent = (file: string): boolean => Date.now() - (statOf(file)?.mtimeMs ?? 0) < SILENCE;

export function currentSlot(repository: Repository): Slot {
  const number = highestNumber(repository);
  const file = slotFile(repository, number);
  const record = readRecord<WatcherRecord>(file);
  if (!record?.process || record.phase === 'ended' || record.commonDir !== repository.commonDir) return { number };
  return (isRunning(record.process) ?? isRecent(file)) ? { number, holder: record } : { number };
}

export function watcherState(repository: Repository): WatcherState {
  const { number, holder } = currentSlot(repository);
  if (holder) return { state: 'running', pid: holder.process.pid };
  if (existsSync(wantedMarker(repository))) return { state: 'dead' };
  return { state: number > 0 ? 'stopped' : 'never' };
}

/** Starts `<command> watch`, free of our terminal, our pipes and the git command that we may be a hook of. */
export function spawnWatcher(repository: Repository, program: string, ...args: string[]): ReturnType<typeof spawn> {
  const env = { ...plainEnvironment(), [BACKGROUND]: '1' };
  const child = spawn(program, [...args, 'watch'], { cwd: repository.commonDir, env, detached: true, stdio: 'ignore' });
  child.on('error', () => {}).unref();
  return child;
}

/** A watcher started in a sandbox could not reach the board, or would die with the command. */
function isSandboxed(): boolean {
  const probe = join(dataDir(), `${uniqueName()}.tmp`);
  if (!attempt(() => createOnce(probe))) return true;
  removeFile(probe);
  return ancestors().some(({ argv }) => basename(argv[0] ?? '') === 'bwrap');
}

/** Restarts a watcher that died, but not one that was stopped. */
export function reviveWatcher(repository: Repository): void {
  if (watcherState(repository).state !== 'dead') return;
  // One that cannot start is not tried again by every command.
  const tried = pathIn(slotsFolder(repository), `${highestNumber(repository)}.revived`);
  if (isRecent(tried) || !existsSync(launcherPath()) || isSandboxed()) return;
  if (attempt(() => replaceFile(tried, ''))) spawnWatcher(repository, launcherPath());
}
