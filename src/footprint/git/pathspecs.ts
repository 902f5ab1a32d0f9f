import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { isKnown } from '../../git/arguments.ts';
import type { Invocation } from '../../git/invocation.ts';
import { unquotePath } from '../../git/quoting.ts';
import { readStatus } from '../../git/status.ts';
import { isWithin, realEntry, realPath } from '../../platform/paths.ts';
import type { PendingFile } from '../pending-file.ts';
import { versionAt } from '../write.ts';
import type { Call } from './call.ts';

export const PATHSPEC_OPTIONS = 'pathspec-from-file= pathspec-file-nul';

/** The text of a file that the command names, or of its standard input for `-`. Undefined if it cannot be known. */
export function inputText({ simulation, cwd, stdin }: Call, name: string): string | undefined {
  if (name === '-') return stdin;
  const version = isKnown(name) ? versionAt(simulation, realPath(cwd, name)) : undefined;
  return version?.kind === 'text' ? version.text : undefined;
}

export const listedPaths = (text: string | undefined, nulSeparated: boolean): string[] | undefined =>
  (nulSeparated ? text?.split('\0') : text?.split(/\r?\n/).map(unquotePath))?.filter(Boolean);

/** Undefined if some cannot be known. */
export function pathspecsOf(call: Call, operands = call.given.operands): string[] | undefined {
  const file = call.given.value('pathspec-from-file');
  if (file) return listedPaths(inputText(call, file), call.given.has('pathspec-file-nul'));
  return operands.every(isKnown) ? operands : undefined;
}

/** The absolute paths, if no pathspec needs git to match it. */
export function plainPaths({ cwd, env, worktree }: Invocation, pathspecs: string[]): string[] | undefined {
  if (env.GIT_ICASE_PATHSPECS || pathspecs.some((pathspec) => /^:(?!\/$)|[*?[\\]/.test(pathspec))) return undefined;
  return pathspecs.map((pathspec) => {
    if (pathspec === ':/') return worktree.root;
    const path = resolve(cwd, pathspec);
    return isWithin(worktree.root, path) ? path : realEntry(path);
  });
}

/** The pending files at or below these paths. There may be thousands of both. */
export function filesBelow({ projection }: Call, paths: Set<string>): PendingFile[] {
  // A path can only be covered by one that is as long as its own, or as one of its folders'.
  const lengths = [...new Set([...paths].map(({ length }) => length))];
  const isCovered = (path: string): boolean =>
    lengths.some((length) => (path[length] ?? '/') === '/' && paths.has(path.slice(0, length)));
  return paths.has('/') ? [...projection.files] : projection.files.filter((file) => isCovered(file.path));
}

/** The pending files that the pathspecs match. No pathspecs, or unknown ones, match the whole tree. */
export function filesMatching(call: Call, pathspecs: string[] | undefined): PendingFile[] {
  const { worktree, cwd, env, projection } = call;
  if (!pathspecs?.length || projection.files.length === 0) return projection.files;
  const paths = plainPaths(call, pathspecs);
  if (paths) return filesBelow(call, new Set(paths));
  if (!existsSync(cwd)) return [];
  try {
    const matched = new Set(readStatus(worktree, pathspecs, { cwd, env }).files.map((file) => file.path));
    return projection.files.filter((file) => matched.has(file.path));
  } catch (error) {
    // Git refuses the real command for a bad pathspec too.
    if (/pathspec|outside repository/.test(String(error))) return [];
    throw error;
  }
}
