// For systems on which a program must be started to list the processes. One list serves a whole request.
import { codeOf } from '../model/failure.ts';
import { type Environment, pinned } from './scope.ts';
import type { Processes, ProcessInfo } from './system.ts';

const TIMEOUT = 3000;
const MOST_BYTES = 64 * 1024 * 1024;
/** Two programs may round the same start time differently. */
const SAME_START_MILLISECONDS = 2;

/** Undefined if the program could not run, or complained. One that silently finds nothing may exit with 1. */
export function outputOf(program: string, args: string[], env: Environment): string | undefined {
  // Every gate starts with this file, and on Linux never needs this slow module.
  const { spawnSync } = process.getBuiltinModule('node:child_process');
  const { status, stdout, stderr } = spawnSync(program, args, {
    env,
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'pipe'],
    timeout: TIMEOUT,
    maxBuffer: MOST_BYTES,
    windowsHide: true,
  });
  return status === 0 || (status === 1 && !stderr) ? stdout : undefined;
}

/** Signal 0 sends nothing. A sandbox may refuse it, so only "no such process" is an answer. */
function isGone(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return false;
  } catch (error) {
    return codeOf(error) === 'ESRCH';
  }
}

export interface ListedProcess extends ProcessInfo {
  isZombie?: boolean;
}

/** @param list gives no process at all if the listing failed */
export function listedProcesses(
  list: () => ListedProcess[],
  startTime: Processes['startTime'],
): Omit<Processes, 'folders' | 'variables' | 'holders'> {
  const table = (): Map<number, ListedProcess> =>
    pinned('processes', () => new Map(list().map((listed) => [listed.pid, listed])));

  function info(pid: number): ProcessInfo | undefined {
    const listed = table().get(pid);
    return listed?.isZombie ? undefined : listed;
  }

  return {
    info,
    startTime,
    canBeListed: () => table().size > 0,
    all: (isWanted) => [...table().values()].filter((listed) => !listed.isZombie && isWanted(listed)),
    ref: (pid) => (isGone(pid) ? undefined : { pid, start: info(pid)?.start }),
    isRunning({ pid, start = '' }) {
      if (isGone(pid)) return false;
      const listed = table().get(pid);
      if (!listed) return undefined;
      const isAnother = Math.abs(startTime(start) - startTime(listed.start ?? '')) > SAME_START_MILLISECONDS;
      return !listed.isZombie && !isAnother;
    },
  };
}
