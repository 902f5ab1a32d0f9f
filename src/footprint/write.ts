import { worktreeOf } from '../git/locate.ts';
import type { FileVersion, Version } from '../model/footprint.ts';
import type { WriteIntent } from '../model/intent.ts';
import { readBytes, statOf } from '../platform/disk.ts';
import { ABSENT, isDirty } from './pending-file.ts';
import type { Reach } from './reach.ts';
import type { Scene } from './scene.ts';

const LARGEST_SOURCE = 8 << 20;

/** What a file will hold when this part of the command runs. */
export function versionAt(scene: Scene, path: string): Version {
  const written = scene.written.get(path);
  if (written) return written;
  const stat = statOf(path);
  const bytes = stat?.isFile() && stat.size <= LARGEST_SOURCE ? readBytes(path) : undefined;
  return bytes && !bytes.includes(0) ? { kind: 'text', text: bytes.toString() } : { kind: 'unknown' };
}

/** Outside repositories every file counts as uncommitted. Git's status leaves out ignored ones. */
export function holdsChanges(scene: Scene, path: string): boolean {
  const stat = statOf(path);
  if (!stat?.isFile() && !stat?.isSymbolicLink()) return false;
  const worktree = worktreeOf(path);
  if (!worktree) return true;
  return scene.projectionOf(worktree).files.some((file) => file.path === path && isDirty(file) && file.disk !== ABSENT);
}

export function noteWrite(scene: Scene, path: string, version: Version): void {
  scene.written.set(path, version);
  const worktree = worktreeOf(path);
  if (worktree) scene.projectionOf(worktree).written = true;
}

/** Replaces a whole file. Returns it if it has changes to lose. */
export function overwrite(scene: Scene, path: string, version: Version): FileVersion[] {
  const lost = holdsChanges(scene, path) ? [{ path, version }] : [];
  noteWrite(scene, path, version);
  return lost;
}

function wholeVersion(scene: Scene, { how, change, from }: WriteIntent): Version | undefined {
  if (change?.kind === 'move') return versionAt(scene, change.from);
  if (how !== 'overwrite') return undefined;
  if (change?.kind === 'write') return { kind: 'text', text: change.content };
  return from ? versionAt(scene, from) : { kind: 'unknown' };
}

export function writeReach(scene: Scene, intent: WriteIntent): Reach {
  const { path } = intent;
  const version = wholeVersion(scene, intent);
  if (!version) noteWrite(scene, path, { kind: 'unknown' });
  return { worktree: worktreeOf(path), writes: [path], overwrites: version && overwrite(scene, path, version) };
}
