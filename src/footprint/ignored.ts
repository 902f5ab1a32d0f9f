import { join } from 'node:path';
import { worktreeOf } from '../git/locate.ts';
import { fields, tryGit } from '../git/run.ts';
import { literal } from '../git/status.ts';
import type { Worktree } from '../model/worktree.ts';
import { statOf } from '../platform/disk.ts';
import { pinned } from '../platform/scope.ts';
import type { Simulation } from './simulation.ts';

/** Git is asked once for each folder, since a glob can name thousands of files. */
function isTracked(worktree: Worktree, file: string): boolean {
  const folder = join(file, '..');
  const tracked = pinned(`tracked ${folder}`, () => {
    const names = tryGit(worktree, ['ls-files', '-z', '--', literal(worktree, folder)]);
    return new Set(fields(names ?? '').map((name) => join(worktree.root, name)));
  });
  return tracked.has(file);
}

/**
 * The files at or below a path that git ignores and that sessions wrote. The search starts from what the sessions
 * wrote, so a huge ignored folder is never walked.
 */
export function ignoredWork(simulation: Simulation, worktree: Worktree, path: string): string[] {
  const { files } = simulation.projectionOf(worktree);
  const isIgnored = (file: string): boolean =>
    Boolean(statOf(file)?.isFile()) && !files.some((each) => each.path === file) && !isTracked(worktree, file);
  // Git answers for one file sooner than the logs do.
  if (!statOf(path)?.isDirectory() && !isIgnored(path)) return [];
  return simulation.writtenBelow(path).filter((file) => worktreeOf(file)?.root === worktree.root && isIgnored(file));
}
