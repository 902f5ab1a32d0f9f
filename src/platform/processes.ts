// What is known about other processes, in the same form on every system.
import type { ProcessRef } from '../model/session.ts';
import { cached, currentScope, withCachedLookups } from './scope.ts';
import { type CommandLine, type ProcessInfo, system } from './system.ts';

export type { ProcessInfo };

const MOST_ANCESTORS = 100;

export const canListProcesses = (): boolean => system().processes.canBeListed();

export const processInfo = (pid: number): ProcessInfo | undefined => system().processes.info(pid);

export const processRef = (pid: number): ProcessRef | undefined => system().processes.ref(pid);

/** Undefined if that cannot be told from here, as in a sandbox. */
export const isRunning = (ref: ProcessRef): boolean | undefined => system().processes.isRunning(ref);

function readAncestors(pid: number): ProcessInfo[] {
  const found: ProcessInfo[] = [];
  for (let next = processInfo(pid)?.parent; next && found.length < MOST_ANCESTORS;) {
    const info = processInfo(next);
    if (info) found.push(info);
    next = info?.parent;
  }
  return found;
}

/** The parent first, then its parent, and so on. */
export const ancestors = (pid = currentScope().pid): ProcessInfo[] =>
  withCachedLookups(() => [...cached(`ancestors ${pid}`, () => readAncestors(pid))]);

/** Choosing by `isWanted` halves the cost of the search. */
export const allProcesses = (isWanted: (argv: string[], command: CommandLine) => boolean = () => true): ProcessInfo[] =>
  system().processes.all((command) => isWanted(command.argv, command));

/** When a running process started, in epoch milliseconds. macOS rounds that down to the second. */
export function startTimeOf({ start }: { start?: string }): number | undefined {
  const time = start ? system().processes.startTime(start) : NaN;
  return Number.isNaN(time) ? undefined : time;
}

/** The working folders of those processes for which they can be read. Ask for all at once: it may start a program. */
export const foldersOf = (pids: number[]): Map<number, string> => system().processes.folders(pids);

export const cwdOf = (pid: number): string | undefined => foldersOf([pid]).get(pid);

/** The variables that the process was started with. Empty if they cannot be read. */
export function environmentOf(pid: number): Record<string, string> {
  const pairs = system().processes.variables(pid);
  return Object.fromEntries(pairs.filter((pair) => pair.includes('=')).map((pair) => pair.split(/=(.*)/s, 2)));
}

/** The process of that program which holds each of these lock files. Undefined where the system does not say. */
export const holdersOf = (paths: string[], program: RegExp): Map<string, number> | undefined =>
  paths.length > 0 ? system().processes.holders(paths, program) : new Map();
