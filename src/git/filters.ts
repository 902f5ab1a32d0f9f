// Files under a filter, such as LFS or git-crypt. The gates run git with filters off, so it cannot compare them.
import type { Worktree } from '../model/worktree.ts';
import { shortPath } from '../platform/paths.ts';
import { cached } from '../platform/scope.ts';
import { mayDefineFilters } from './environment.ts';
import { fields, tryGit } from './run.ts';
import { literal } from './status.ts';

/** Those of the paths whose `filter` attribute names a filter that is configured. */
export function filteredAmong(worktree: Worktree, paths: string[]): Set<string> {
  const filtered = new Set<string>();
  if (paths.length === 0 || !cached(`may filter ${worktree.gitDir}`, () => mayDefineFilters(worktree))) return filtered;
  const input = paths.map((path) => `${shortPath(worktree.root, path)}\0`).join('');
  // Each path gives its name, the attribute's name and the value.
  const columns = (tryGit(worktree, ['check-attr', '-z', '--stdin', 'filter'], { input }) ?? '').split('\0');
  const drivers = paths.map((_, index) => columns[3 * index + 2] ?? 'unspecified');
  if (drivers.every((driver) => driver === 'unspecified')) return filtered;
  const keys = fields(tryGit(worktree, ['config', '-z', '--name-only', '--get-regexp', '^filter\\.']) ?? '');
  const isDefined = (driver = ''): boolean => keys.some((key) => key.startsWith(`filter.${driver}.`));
  return new Set(paths.filter((_, index) => isDefined(drivers[index])));
}

/** A working file as it was when git last read it through its filter. */
export interface IndexedFile {
  modifiedAt: number;
  size: number;
}

/** By path. An entry that was not made from the working file, as after `git reset`, is left out. */
export function indexedFiles(worktree: Worktree, paths: string[]): Map<string, IndexedFile> {
  const pathspecs = paths.map((path) => literal(worktree, path));
  const output = paths.length > 0 ? tryGit(worktree, ['ls-files', '-z', '--debug', '--', ...pathspecs]) : '';
  const entries = (output ?? '').matchAll(/([^\0]+)\0.*\n +mtime: (\d+):(\d+)\n.*\n.*\n +size: (\d+).*\n/g);
  const files = new Map<string, IndexedFile>();
  for (const [, name, seconds, nanoseconds, size] of entries) {
    const modifiedAt = Number(seconds) * 1000 + Number(nanoseconds) / 1e6;
    if (modifiedAt > 0 && Number(size) > 0) files.set(`${worktree.root}/${name}`, { modifiedAt, size: Number(size) });
  }
  return files;
}
