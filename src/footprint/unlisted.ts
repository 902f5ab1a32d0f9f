import { join } from 'node:path';
import { worktreeOf } from '../git/locate.ts';
import { fields, tryGit } from '../git/run.ts';
import { literal } from '../git/status.ts';
import type { Worktree } from '../model/worktree.ts';
import { statOf } from '../platform/disk.ts';
import { isWithin } from '../platform/paths.ts';
import type { Simulation } from './simulation.ts';

/**
 * The files at or below these paths that sessions wrote and that git's status leaves out, as it does ignored ones.
 * The search starts from what the sessions wrote, so a huge ignored folder is never walked.
 */
export function unlistedFiles(simulation: Simulation, worktree: Worktree, paths: string[]): string[] {
  if (paths.length === 0) return [];
  const below = simulation
    .writtenBySessions()
    .filter((file) => paths.some((path) => isWithin(path, file)))
    .filter((file) => statOf(file)?.isFile() && worktreeOf(file)?.root === worktree.root);
  if (below.length === 0) return [];
  const listed = new Set(simulation.projectionOf(worktree).files.map(({ path }) => path));
  const unlisted = below.filter((file) => !listed.has(file));
  const pathspecs = unlisted.map((file) => literal(worktree, file));
  const names = unlisted.length > 0 ? tryGit(worktree, ['ls-files', '-z', '--', ...pathspecs]) : '';
  const tracked = new Set(fields(names ?? '').map((name) => join(worktree.root, name)));
  return unlisted.filter((file) => !tracked.has(file));
}
