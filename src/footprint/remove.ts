import { basename, dirname, join } from 'node:path';
import { worktreeOf, worktreesOf } from '../git/locate.ts';
import type { FileVersion } from '../model/footprint.ts';
import type { RemoveIntent } from '../model/intent.ts';
import type { Worktree } from '../model/worktree.ts';
import { statOf } from '../platform/disk.ts';
import { isWithin } from '../platform/paths.ts';
import { folderContents } from './folder-contents.ts';
import { ABSENT, replaceOnDisk } from './pending-file.ts';
import type { Reach } from './reach.ts';
import type { Scene } from './scene.ts';
import { noteWrite, overwrite, versionAt } from './write.ts';

/** Takes a worktree's files at or below `path` off the disk. Returns those that had changes. */
export function removeBelow(scene: Scene, worktree: Worktree, path: string): FileVersion[] {
  const files = scene.projectionOf(worktree).files.filter((file) => isWithin(path, file.path));
  return replaceOnDisk(files, () => ABSENT);
}

/** Git's own files hold nobody's lines, but a lock may be in use, and a worktree cannot do without its git folder. */
function gitFolderReach(worktree: Worktree, path: string): Reach {
  const all = worktreesOf(worktree);
  const locked = basename(path) === 'index.lock' ? all.find(({ gitDir }) => gitDir === dirname(path)) : undefined;
  if (locked) return { worktree: locked, removesLock: path };
  const broken = all.filter(({ gitDir, root }) => isWithin(path, gitDir) || path === join(root, '.git'));
  return { worktree, removesWorktrees: broken.map(({ root }) => root) };
}

export function removeReach(scene: Scene, { path, recursive, to }: Omit<RemoveIntent, 'kind'>): Reach | undefined {
  const stat = statOf(path);
  const isFolder = stat?.isDirectory() ?? false;
  if (isFolder && !recursive && !to) return undefined;
  const worktree = worktreeOf(isFolder ? path : dirname(path));
  if (stat && worktree && (isWithin(worktree.commonDir, path) || path === join(worktree.root, '.git'))) {
    return gitFolderReach(worktree, path);
  }
  const { files, worktrees } = isFolder ? folderContents(path, worktree) : { files: stat ? [path] : [], worktrees: [] };
  for (const { root } of worktrees) scene.removedRoots.add(root);

  const arrives = to && (stat || scene.written.has(path));
  const overwrites = arrives && !isFolder ? overwrite(scene, to, versionAt(scene, path)) : [];
  const arrivals = arrives ? (isFolder ? files : [path]).map((file) => to + file.slice(path.length)) : [];
  if (stat) noteWrite(scene, path, { kind: 'absent' });

  const staysInPlace = to !== undefined && worktreeOf(dirname(to))?.root === worktree?.root;
  const lost: FileVersion[] = [];
  if (!staysInPlace && files.length + worktrees.length > 0) {
    for (const each of worktree ? [worktree, ...worktrees] : worktrees) {
      for (const file of removeBelow(scene, each, path)) lost.push(file);
    }
    if (!worktree) for (const file of files) lost.push({ path: file, version: { kind: 'absent' } });
  }
  return {
    worktree,
    overwrites,
    writes: [...files, ...arrivals],
    discards: { how: 'remove', files: lost },
    removesWorktrees: worktrees.map(({ root }) => root),
  };
}
