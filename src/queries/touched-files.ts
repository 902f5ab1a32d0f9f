// What a session wrote, read and asked of git, through its tools or through the shell.
import type { Activity, Target } from '../model/activity.ts';
import { statOf } from '../platform/disk.ts';
import { realPath } from '../platform/paths.ts';
import { Disk } from '../shell/disk.ts';
import { expandGlob } from '../shell/globs.ts';
import { TooComplex } from '../shell/limits.ts';

export interface FileDeed {
  path: string;
  at: number;
}

export interface GitDeed {
  args: string[];
  cwd: string;
  at: number;
}

/** A pattern stands for the files that match it today. Git's own files are nobody's work. */
function pathsOf({ path, glob }: Target): string[] {
  try {
    return (glob ? expandGlob(path, '/', new Disk()) : [path]).filter((one) => !one.includes('/.git/'));
  } catch (error) {
    if (error instanceof TooComplex) return [];
    throw error;
  }
}

/** Each file once, with the last time, in the order of those times. */
function latestPerFile(activity: Activity[], pathsIn: (each: Activity) => string[]): FileDeed[] {
  const latest = new Map(activity.flatMap((each) => pathsIn(each).map((path) => [path, each.at] as const)));
  return [...latest].map(([path, at]) => ({ path, at })).sort((a, b) => a.at - b.at);
}

/** Git putting back a committed version is among the git commands. A script or a fixer may leave alone what it names. */
function isSureWrite({ how, origin, path }: Target): boolean {
  if (origin === 'fixer') return !statOf(path)?.isDirectory();
  return how !== 'revert' && origin !== 'script';
}

export const writesIn = (activity: Activity[]): FileDeed[] =>
  latestPerFile(activity, (each) => {
    if (each.kind === 'command') return each.effects.targets.filter(isSureWrite).flatMap(pathsOf);
    return each.kind === 'edit' ? [each.path] : [];
  });

export const readsIn = (activity: Activity[]): FileDeed[] =>
  latestPerFile(activity, (each) => {
    if (each.kind === 'command') return each.effects.reads;
    return each.kind === 'read' ? [each.path] : [];
  });

/** `git -C src status` is `git status` in `src`. */
function inOwnFolder(deed: GitDeed): GitDeed {
  const [option, folder, ...args] = deed.args;
  return option === '-C' && folder !== undefined
    ? inOwnFolder({ ...deed, args, cwd: realPath(deed.cwd, folder) })
    : deed;
}

export const gitIn = (activity: Activity[]): GitDeed[] =>
  activity.flatMap((each) =>
    each.kind === 'command' ? each.effects.git.map((git) => inOwnFolder({ ...git, at: each.at })) : [],
  );
