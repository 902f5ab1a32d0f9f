import { basename, dirname, join } from 'node:path';
import { isGuarded, worktreeOf, worktreesOf } from '../git/locate.ts';
import type { FileVersion } from '../model/footprint.ts';
import type { RemoveIntent } from '../model/intent.ts';
import type { Worktree } from '../model/worktree.ts';
import { statOf } from '../platform/disk.ts';
import { isWithin } from '../platform/paths.ts';
import { folderContents } from './folder-contents.ts';
import { ABSENT, replaceOnDisk } from './pending-file.ts';
import type { FootprintParts } from './parts.ts';
import type { Simulation } from './simulation.ts';
import { ignoredWork } from './ignored.ts';
import { noteWrite, overwrite, versionAt } from './write.ts';

export const removed = (path: string): FileVersion => ({ path, version: { kind: 'absent' } });

/** Takes a worktree's files at or below `path` off the disk. Returns those that had changes. */
export function removeBelow(simulation: Simulation, worktree: Worktree, path: string): FileVersion[] {
  const files = simulation.projectionOf(worktree).files.filter((file) => isWithin(path, file.path));
  return [...replaceOnDisk(files, () => ABSENT), ...ignoredWork(simulation, worktree, path).map(removed)];
}

/** A repository's commits and snapshots are in its git folder, and go with it. */
const checkoutRemovedWith = (path: string, worktrees: Worktree[]): string | undefined =>
  worktrees.find((each) => each.gitDir === each.commonDir && isWithin(path, each.commonDir) && isGuarded(each))?.root;

/** Git's own files hold nobody's lines, but a lock may be in use, and a worktree cannot do without its git folder. */
function gitFolderFootprint(worktree: Worktree, path: string, to?: string): FootprintParts {
  const all = worktreesOf(worktree);
  const locked = basename(path) === 'index.lock' ? all.find(({ gitDir }) => gitDir === dirname(path)) : undefined;
  if (locked) return { worktree: locked, removesLock: path };
  const broken = all.filter(({ gitDir, root }) => isWithin(path, gitDir) || path === join(root, '.git'));
  return {
    worktree,
    removesWorktrees: broken.map(({ root }) => root),
    removesCheckout: to ? undefined : checkoutRemovedWith(path, all),
  };
}

export function removalFootprint(
  simulation: Simulation,
  { path, recursive, to }: Omit<RemoveIntent, 'kind'>,
): FootprintParts | undefined {
  const stat = statOf(path);
  const isFolder = stat?.isDirectory() ?? false;
  if (isFolder && !recursive && !to) return undefined;
  const worktree = worktreeOf(isFolder ? path : dirname(path));
  if (stat && worktree && (isWithin(worktree.commonDir, path) || path === join(worktree.root, '.git'))) {
    return gitFolderFootprint(worktree, path, to);
  }
  const { files, worktrees } = isFolder
    ? folderContents(path, worktree && simulation.projectionOf(worktree))
    : { files: stat ? [path] : [], worktrees: [] };
  for (const { root } of worktrees) simulation.removedRoots.add(root);

  const arrives = to && (stat || simulation.written.has(path));
  const overwrites = arrives && !isFolder ? overwrite(simulation, to, versionAt(simulation, path)) : [];
  const arrivals = arrives ? (isFolder ? files : [path]).map((file) => to + file.slice(path.length)) : [];
  if (stat) noteWrite(simulation, path, { kind: 'absent' });

  const staysInPlace = to !== undefined && worktreeOf(dirname(to))?.root === worktree?.root;
  const lost: FileVersion[] = [];
  if (!staysInPlace && stat) {
    for (const each of worktree && worktree.root !== path ? [worktree, ...worktrees] : worktrees) {
      for (const file of removeBelow(simulation, each, path)) lost.push(file);
    }
    if (!worktree) for (const file of files) lost.push(removed(file));
  }
  return {
    worktree,
    overwrites,
    writes: [...files, ...arrivals],
    discards: { how: 'remove', files: lost },
    removesWorktrees: worktrees.map(({ root }) => root),
    removesCheckout: to ? undefined : checkoutRemovedWith(path, worktrees),
  };
}
