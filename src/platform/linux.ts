// Linux shows its processes as files under /proc.
import { existsSync, readlinkSync } from 'node:fs';
import { posix } from 'node:path';
import type { ProcessRef } from '../model/session.ts';
import { listFolder, readText, statOf } from './disk.ts';
import { cached } from './scope.ts';
import type { CommandLine, Processes, System } from './system.ts';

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

const ownNamespace = (): string | undefined => cached('pid namespace', () => linkOf('self', 'ns/pid'));
/** Uptime is rounded down. A tick more keeps a process from seeming younger than what it has logged. */
const bootTime = (): number =>
  cached('boot', () => Date.now() - parseFloat(readText('/proc/uptime') ?? '') * 1000 - TICK_MILLISECONDS);
const canBeListed = (): boolean => existsSync('/proc/self/stat');

function statusOf(pid: number): { parent: number; start?: string } | undefined {
  const text = readText(`/proc/${pid}/stat`);
  // The program's name comes first, and may hold spaces and brackets.
  const fields = text?.slice(text.lastIndexOf(')') + 2).split(' ', 20);
  return fields && !['', 'Z', 'X'].includes(fields[0] ?? '')
    ? { parent: Number(fields[1]), start: fields[19] }
    : undefined;
}

function commandOf(pid: number): CommandLine {
  const argv = readText(`/proc/${pid}/cmdline`)?.replace(/\0+$/, '').split('\0') ?? [];
  return { argv, commandLine: argv.join(' ') };
}

/** Leaves out the kernel's threads, which are most of the table. */
function allPids(): number[] {
  const isKernel = readText('/proc/2/comm') === 'kthreadd\n';
  const threads = new Set(isKernel ? readText('/proc/2/task/2/children')?.split(' ') : []);
  return listFolder('/proc').flatMap((name) => (Number(name) && !threads.has(name) ? Number(name) : []));
}

function isRunning({ pid, start, namespace }: ProcessRef): boolean | undefined {
  const [status, own] = [statusOf(pid), ownNamespace()];
  const isHere = !namespace || !own || namespace === own;
  if (status && (start === undefined ? isHere : status.start === start)) return true;
  if (isHere) return canBeListed() ? false : undefined;
  // Seen from here, a process of another namespace has another pid.
  const inside = allPids().filter((other) => linkOf(other, 'ns/pid') === namespace);
  if (inside.length === 0 && own !== OUTERMOST) return undefined;
  return inside.some((other) => start === undefined || statusOf(other)?.start === start);
}

function holders(paths: string[]): Map<string, number> | undefined {
  const rows = readText('/proc/locks')?.matchAll(/^\d+: FLOCK +\S+ +\S+ +(-?\d+) +\w+:\w+:(\d+) /gm);
  if (!rows) return undefined;
  const pathsByInode = new Map(paths.map((path) => [String(statOf(path)?.ino), path]));
  return new Map(
    [...rows].flatMap(([, pid, inode = '']) => {
      const path = pathsByInode.get(inode);
      return path ? [[path, Number(pid)]] : [];
    }),
  );
}

const processes: Processes = {
  canBeListed,
  isRunning,
  holders,
  info(pid) {
    const status = statusOf(pid);
    return status && { pid, ...status, ...commandOf(pid) };
  },
  all: (isWanted) =>
    allPids().flatMap((pid) => {
      const command = commandOf(pid);
      const status = isWanted(command) ? statusOf(pid) : undefined;
      return status ? { pid, ...status, ...command } : [];
    }),
  ref(pid) {
    const status = statusOf(pid);
    return status && { pid, start: status.start, namespace: ownNamespace() };
  },
  startTime: (start) => bootTime() + Number(start) * TICK_MILLISECONDS,
  folders: (pids) =>
    new Map(
      pids.flatMap((pid) => {
        // A session lives on in a worktree that has been removed.
        const folder = linkOf(pid, 'cwd')?.replace(/ \(deleted\)$/, '');
        return folder ? [[pid, folder]] : [];
      }),
    ),
  variables: (pid) => readText(`/proc/${pid}/environ`)?.split('\0') ?? [],
};

export const linux: System = {
  name: 'linux',
  hasGates: true,
  watchesRecursively: false,
  showsArguments: true,
  homeVariable: 'HOME',
  paths: { rules: posix, spell: (path) => path, key: (path) => path },
  processes,
};
