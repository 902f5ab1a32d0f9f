// Which changes a commit takes, and the private index that holds just those.
import { relative } from 'node:path';
import { readBlobs } from '../git/objects.ts';
import type { Change } from '../model/change.ts';
import type { FileVersion } from '../model/footprint.ts';
import type { Weave } from '../model/weave.ts';
import type { Worktree } from '../model/worktree.ts';
import type { Ownership, WovenFile } from '../ownership/ownership.ts';
import { findUndoings } from '../ownership/undoings.ts';
import { weaveIn } from '../ownership/versions.ts';
import { bytesOnDisk, linesOfBytes, sameLines } from '../ownership/weave/lines.ts';
import { changesOf, present, textsOf } from '../ownership/weave/weave.ts';
import { statOf } from '../platform/disk.ts';
import type { Relations } from '../sessions/caller/relations.ts';
import type { Sessions } from '../sessions/sessions.ts';
import { compose } from './compose.ts';
import type { Entry, UserGit } from './git.ts';

export interface Scene {
  worktree: Worktree;
  sessions: Sessions;
  ownership: Ownership;
  relations: Relations;
}

export interface Selected {
  file: WovenFile;
  /** The version that the changes are chosen from. */
  weave: Weave;
  bytes?: Buffer;
  taken: Change[];
  leftOut: Change[];
}

const placeOf = ({ line, removed }: { line: number; removed: boolean }): number => (removed ? -line : line);
const placeOfChange = ({ kind, line }: Change): number => placeOf({ line, removed: kind === 'removed' });

/** Leaves out peers' lines, and what would undo another session's commit. */
export function select(scene: Scene, versions: FileVersion[]): Selected[] {
  const { worktree, ownership, relations } = scene;
  const undoing = findUndoings(scene, worktree, versions).flatMap(({ changes }) => changes);
  const undone = new Set(undoing.map((change) => `${change.path} ${placeOfChange(change)}`));
  const isLeftOut = (change: Change): boolean =>
    relations.isForeign(change.owners) || undone.has(`${change.path} ${placeOfChange(change)}`);
  const blobs = readBlobs(
    worktree,
    versions.flatMap(({ version }) => (version.kind === 'blob' ? version.hash : [])),
  );
  return versions.map(({ path, version }) => {
    const file = ownership.of(path);
    const isOnDisk = version.kind === 'disk';
    const mustSplit = !isOnDisk || file.changes.some(isLeftOut);
    const bytes =
      version.kind === 'blob'
        ? blobs.get(version.hash)
        : isOnDisk && mustSplit
          ? bytesOnDisk(path, statOf(path))
          : undefined;
    const isAsSeen =
      !mustSplit || file.weave.length === 0 || sameLines(linesOfBytes(bytes), textsOf(present(file.weave)));
    const weave = isAsSeen ? file.weave : weaveIn(file, bytes);
    const changes = isAsSeen ? file.changes : changesOf(path, weave);
    return {
      file,
      weave,
      bytes,
      taken: changes.filter((change) => !isLeftOut(change)),
      leftOut: changes.filter(isLeftOut),
    };
  });
}

/** Index entries for the files that have something left out. */
export function partialEntries(git: UserGit, selected: Selected[], from: 'disk' | 'index'): Entry[] {
  const partial = selected.filter(({ leftOut }) => leftOut.length > 0);
  const heads = readBlobs(
    git.worktree,
    partial.flatMap(({ file }) => file.dirty?.head?.hash ?? []),
  );
  return partial.map(({ file: { path, dirty }, weave, bytes, taken, leftOut }) => {
    const name = relative(git.worktree.root, path);
    if (taken.length === 0 || leftOut.some(({ kind }) => kind === 'file')) return { name, blob: dirty?.head };
    const left = new Set(leftOut.map(placeOfChange));
    const composed = compose(heads.get(dirty?.head?.hash ?? ''), [
      { weave, bytes, takes: (change) => !left.has(placeOf(change)) },
    ]);
    const isExecutable = ((statOf(path)?.mode ?? 0) & 0o100) !== 0;
    const mode = dirty?.diskMode ?? dirty?.head?.mode ?? (isExecutable ? '100755' : '100644');
    return { name, blob: composed && { mode, hash: git.storeBlob(composed, from === 'disk' ? name : undefined) } };
  });
}
