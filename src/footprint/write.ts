import { worktreeOf } from '../git/locate.ts';
import type { FileVersion, Version } from '../model/footprint.ts';
import type { WriteIntent } from '../model/intent.ts';
import { readBytes, statOf } from '../platform/disk.ts';
import { ABSENT, isDirty } from './pending-file.ts';
import type { FootprintParts } from './parts.ts';
import type { Simulation } from './simulation.ts';
import { ignoredWork } from './ignored.ts';

const LARGEST_SOURCE = 8 << 20;

/** What a file will hold when this part of the command runs. */
export function versionAt(simulation: Simulation, path: string): Version {
  const written = simulation.written.get(path);
  if (written) return written;
  const stat = statOf(path);
  const bytes = stat?.isFile() && stat.size <= LARGEST_SOURCE ? readBytes(path) : undefined;
  return bytes && !bytes.includes(0) ? { kind: 'text', text: bytes.toString() } : { kind: 'unknown' };
}

/** Outside repositories every file counts as uncommitted. So does an ignored one that a session wrote. */
export function holdsChanges(simulation: Simulation, path: string): boolean {
  const stat = statOf(path);
  if (!stat?.isFile() && !stat?.isSymbolicLink()) return false;
  const worktree = worktreeOf(path);
  if (!worktree) return true;
  const file = simulation.projectionOf(worktree).files.find((each) => each.path === path);
  return file ? isDirty(file) && file.disk !== ABSENT : ignoredWork(simulation, worktree, path).length > 0;
}

export function noteWrite(simulation: Simulation, path: string, version: Version): void {
  simulation.written.set(path, version);
  const worktree = worktreeOf(path);
  if (worktree) simulation.projectionOf(worktree).written = true;
}

/** Replaces a whole file. Returns it if it has changes to lose. */
export function overwrite(simulation: Simulation, path: string, version: Version): FileVersion[] {
  const lost = holdsChanges(simulation, path) ? [{ path, version }] : [];
  noteWrite(simulation, path, version);
  return lost;
}

function wholeVersion(simulation: Simulation, { how, change, from }: WriteIntent): Version | undefined {
  if (change?.kind === 'move') return versionAt(simulation, change.from);
  if (how !== 'overwrite') return undefined;
  if (change?.kind === 'write') return { kind: 'text', text: change.content };
  return from ? versionAt(simulation, from) : { kind: 'unknown' };
}

export function writeFootprint(simulation: Simulation, intent: WriteIntent): FootprintParts {
  const { path } = intent;
  const version = wholeVersion(simulation, intent);
  if (!version) noteWrite(simulation, path, { kind: 'unknown' });
  return { worktree: worktreeOf(path), writes: [path], overwrites: version && overwrite(simulation, path, version) };
}
