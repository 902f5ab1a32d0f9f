// macOS has no /proc. `ps` lists its processes, and `lsof` shows their folders and open files.
import { realpathSync } from 'node:fs';
import { posix } from 'node:path';
import { leadingPath } from './command-line.ts';
import { type ListedProcess, listedProcesses, outputOf } from './process-list.ts';
import { environment, pinned, withCachedLookups } from './scope.ts';
import type { System } from './system.ts';

function run(program: string, ...args: string[]): string | undefined {
  const env = environment();
  return outputOf(program, args, {
    ...env,
    PATH: [env.PATH, '/bin', '/usr/sbin'].filter(Boolean).join(':'),
    // Start times are printed in the zone and language of the moment. Claude Code records them in UTC and English.
    TZ: 'UTC',
    LC_ALL: undefined,
    LC_TIME: 'C',
    // Otherwise letters beyond ASCII are garbled.
    LC_CTYPE: 'en_US.UTF-8',
  });
}

const unescaped = (text: string): string => text.replaceAll('\\011', '\t').replaceAll('\\012', '\n');

function list(): ListedProcess[] {
  const output = run('ps', '-A', '-ww', '-o', 'pid=,ppid=,state=,lstart=,args=') ?? '';
  return [...output.matchAll(/^ *(\d+) +(\d+) +(\S+) +(.{24}) +([^\n]*)/gm)].map(
    ([, pid, parent, state, start, args]) => {
      const commandLine = unescaped(args ?? '').trimEnd();
      const isZombie = state?.startsWith('Z');
      return {
        pid: Number(pid),
        parent: Number(parent),
        start,
        isZombie,
        commandLine,
        argv: [leadingPath(commandLine)],
      };
    },
  );
}

const listed = listedProcesses(list, (start) => (start ? Date.parse(`${start} UTC`) : NaN));

/** `ps -E` appends the variables to the arguments, so they are asked for apart, and only when needed. */
function variables(pid: number): string[] {
  const output = pinned('process variables', () => run('ps', '-A', '-E', '-ww', '-o', 'pid=,args='));
  const row = unescaped(output?.match(new RegExp(`^ *${pid} ([^\\n]*)`, 'm'))?.[1] ?? '');
  const commandLine = listed.info(pid)?.commandLine;
  return commandLine && row.startsWith(commandLine) ? row.slice(commandLine.length).split(/ +(?=[A-Za-z_]\w*=)/) : [];
}

/** The files that `lsof` shows for these processes, each with its process. */
function openFiles(pids: number[], ...selection: string[]): [pid: number, path: string][] | undefined {
  const output = pids.length > 0 ? run('lsof', '-w', '-n', '-P', '-Fpn', '-a', '-p', pids.join(), ...selection) : '';
  return output?.split(/^p/m).flatMap((part) => {
    const paths = [...part.matchAll(/^n(.+)/gm)];
    return paths.map(([, path = '']): [number, string] => [parseInt(part), spell(path)]);
  });
}

const spell = (path: string): string => path.normalize('NFC');

/** `lsof` shows no locks here, so a lock counts as held by whoever has its file open. */
function holders(paths: string[], program: RegExp): Map<string, number> | undefined {
  if (!listed.canBeListed()) return undefined;
  const pids = listed.all(({ commandLine }) => program.test(commandLine)).map(({ pid }) => pid);
  const files = openFiles(pids);
  if (!files) return undefined;
  const pidsByFile = new Map(files.map(([pid, path]) => [path, pid]));
  return new Map(
    paths.flatMap((path) => {
      const pid = pidsByFile.get(spell(posix.join(realpathSync.native(posix.dirname(path)), posix.basename(path))));
      return pid ? [[path, pid]] : [];
    }),
  );
}

export const macos: System = {
  name: 'macos',
  hasGates: true,
  // All of a process's folder watches fail together once there are more than 4,096.
  watchesRecursively: true,
  showsArguments: false,
  homeVariable: 'HOME',
  // Git prints names in the composed form, whichever form the disk has.
  paths: { rules: posix, spell, key: (path) => spell(path).toLowerCase() },
  processes: {
    ...listed,
    variables: (pid) => withCachedLookups(() => variables(pid)),
    holders: (paths, program) => withCachedLookups(() => holders(paths, program)),
    folders: (pids) => new Map(openFiles(pids, '-d', 'cwd')),
  },
};
