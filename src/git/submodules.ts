import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Worktree } from '../model/worktree.ts';
import { isWithin, realPath } from '../platform/paths.ts';
import { worktreeAt } from './locate.ts';
import { fields, tryGit } from './run.ts';

/** The submodules that are checked out. */
export function submodulesOf(worktree: Worktree, recursive: boolean): Worktree[] {
  const file = join(worktree.root, '.gitmodules');
  if (!existsSync(file)) return [];
  return fields(tryGit(worktree, ['config', '-z', '--file', file, '--get-regexp', '^submodule\\..*\\.path$']) ?? '')
    .map((row) => realPath(worktree.root, row.slice(row.indexOf('\n') + 1)))
    .filter((root) => root !== worktree.root && isWithin(worktree.root, root))
    .flatMap((root) => worktreeAt(root) ?? [])
    .flatMap((submodule) => [submodule, ...(recursive ? submodulesOf(submodule, true) : [])]);
}
