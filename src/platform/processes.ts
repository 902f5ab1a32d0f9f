// All that is known about other processes. Linux's /proc is used where it exists, and `ps` elsewhere.
import { spawnSync } from 'node:child_process';
import { existsSync, readlinkSync } from 'node:fs';
import type { ProcessRef } from '../model/session.ts';
import { listFolder, readText } from './disk.ts';
import { cached, currentScope } from './scope.ts';

export interface ProcessInfo {
  pid: number;
  parent: number;
  start?: string;
  argv: string[];
}

const HAS_PROC = existsSync('/proc/self/stat');
/** Linux reports times in hundredths of a second, whatever its own clock does. */
const TICK_MILLISECONDS = 10;
/** The fixed number of the outermost pid namespace, from which every process can be seen. */
const OUTERMOST = 'pid:[4026531836]';

function linkOf(pid: number | 'self', name: string): string | undefined {
  try {
    return readlinkSync(`/proc/${pid}/${name}`);
  } catch {
    return undefined;
  }
}

const NAMESPACE = linkOf('self', 'ns/pid');

function askPs(...selection: string[]): ProcessInfo[] {
  const { stdout } = spawnSync('ps', [...selection, '-ww', '-o', 'pid=,ppid=,state=,lstart=,args='], {
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'ignore'],
    env: { ...process.env, LC_ALL: 'C' },
    timeout: 2000,
  });
  const rows = (stdout ?? '').matchAll(/^ *(\d+) +(\d+) +[^Z ]\S* +(.{24}) +(.*)$/gm);
  return [...rows].map(([, pid, parent, start, args = '']) => ({
    pid: Number(pid),
    parent: Number(parent),
    start,
    argv: args.split(' '),
  }));
}

/** Undefined for a zombie too. */
function statusOf(pid: number): { parent: number; start?: string } | undefined {
  if (!HAS_PROC) return askPs('-p', String(pid))[0];
  const text = readText(`/proc/${pid}/stat`);
  // The program's name comes first, and may hold spaces and brackets.
  const fields = text?.slice(text.lastIndexOf(')') + 2).split(' ');
  return fields && !/^[ZX]?$/.test(fields[0] ?? '') ? { parent: Number(fields[1]), start: fields[19] } : undefined;
}

const argvOf = (pid: number): string[] => readText(`/proc/${pid}/cmdline`)?.replace(/\0+$/, '').split('\0') ?? [];

/** Without the kernel's threads, which are most of the table. */
function allPids(): number[] {
  const isKernel = readText('/proc/2/comm') === 'kthreadd\n';
  const threads = new Set(isKernel ? readText('/proc/2/task/2/children')?.split(' ') : []);
  return listFolder('/proc').flatMap((name) => (Number(name) && !threads.has(name) ? Number(name) : []));
}

export function processInfo(pid: number): ProcessInfo | undefined {
  if (!HAS_PROC) return askPs('-p', String(pid))[0];
  const status = statusOf(pid);
  return status && { pid, ...status, argv: argvOf(pid) };
}

export function processRef(pid: number): ProcessRef | undefined {
  const status = statusOf(pid);
  return status && { pid, start: status.start, namespace: NAMESPACE };
}

/** Undefined if the process belongs to a pid namespace that cannot be seen from here. */
export function isRunning({ pid, start, namespace }: ProcessRef): boolean | undefined {
  const status = statusOf(pid);
  // A start time that another program recorded is in ticks, which `ps` does not show.
  const isComparable = start !== undefined && (HAS_PROC || !/^\d+$/.test(start));
  const isHere = !namespace || !NAMESPACE || namespace === NAMESPACE;
  if (status && (isComparable ? status.start === start : isHere)) return true;
  if (isHere) return false;
  const inside = allPids().filter((other) => linkOf(other, 'ns/pid') === namespace);
  if (inside.length === 0 && NAMESPACE !== OUTERMOST) return undefined;
  return inside.some((other) => !isComparable || statusOf(other)?.start === start);
}

/** The parent first, then its parent, and so on. */
export function ancestors(pid = currentScope().pid): ProcessInfo[] {
  const found: ProcessInfo[] = [];
  for (let next = statusOf(pid)?.parent; next && found.length < 100;) {
    const info = processInfo(next);
    if (info) found.push(info);
    next = info?.parent;
  }
  return found;
}

/** Choosing by `isWanted` halves the cost of the search. */
export function allProcesses(isWanted: (argv: string[]) => boolean = () => true): ProcessInfo[] {
  if (!HAS_PROC) return askPs('-ax').filter(({ argv }) => isWanted(argv));
  return allPids().flatMap((pid) => {
    const argv = argvOf(pid);
    const status = isWanted(argv) ? statusOf(pid) : undefined;
    return status ? { pid, ...status, argv } : [];
  });
}

const bootTime = (): number => cached('boot', () => Date.now() - parseFloat(readText('/proc/uptime') ?? '') * 1000);

/** When a running process started, in epoch milliseconds. */
export function startTimeOf({ start }: { start?: string }): number | undefined {
  const time = HAS_PROC ? bootTime() + Number(start) * TICK_MILLISECONDS : Date.parse(start ?? '');
  return Number.isNaN(time) ? undefined : time;
}

/** Also once that folder has been removed, as with a worktree: its session lives on. */
export const cwdOf = (pid: number): string | undefined => linkOf(pid, 'cwd')?.replace(/ \(deleted\)$/, '');

/** The variables that the process was started with. Empty if they cannot be read. */
export function environmentOf(pid: number): Record<string, string> {
  const entries = (readText(`/proc/${pid}/environ`) ?? '').split('\0').filter((entry) => entry.includes('='));
  return Object.fromEntries(entries.map((entry) => entry.split(/=(.*)/s, 2)));
}

/** The pid that holds each `flock`, by the file's inode. Undefined where the system does not say. */
export function flockHolders(): Map<number, number> | undefined {
  const rows = readText('/proc/locks')?.matchAll(/^\d+: FLOCK +\S+ +\S+ +(-?\d+) +\w+:\w+:(\d+) /gm);
  return rows && new Map([...rows].map(([, pid, inode]) => [Number(inode), Number(pid)]));
}
