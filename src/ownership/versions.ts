// Ownership of other versions of a file than the one on disk: what a commit takes, and what a discard leaves.
import { readBlobs } from '../git/objects.ts';
import type { Change } from '../model/change.ts';
import type { FileVersion, Version } from '../model/footprint.ts';
import { flatMap } from '../model/lists.ts';
import type { Mark, Strand, Weave } from '../model/weave.ts';
import type { Worktree } from '../model/worktree.ts';
import { shortPath } from '../platform/paths.ts';
import type { Ownership, WovenFile } from './ownership.ts';
import { changeKey, returningAmong } from './replay/returning.ts';
import { linesOfBytes } from './weave/lines.ts';
import { withoutReplaced } from './weave/replaced.ts';
import { rewrite, type Rewritten } from './weave/rewrite.ts';
import { changesOf, weaveOf } from './weave/weave.ts';

const UNOWNED: Mark = { owners: [], at: 0 };

function isHead({ dirty }: WovenFile, version: Version): boolean {
  return version.kind === 'head' || (version.kind === 'blob' && version.hash === dirty?.head?.hash);
}

function isDisk({ dirty }: WovenFile, version: Version): boolean {
  return version.kind === 'disk' || (version.kind === 'blob' && version.hash === dirty?.index?.hash && !dirty.unstaged);
}

function inVersion({ history, departed }: WovenFile, lines: string[]): Rewritten {
  // A staged version may hold lines that have since been changed on disk.
  const returning = returningAmong(departed, [], lines);
  const formerMark = (change: Strand): Mark | undefined => returning.get(changeKey(change))?.shift()?.mark;
  return rewrite(history, lines, { targeted: false, markFor: () => UNOWNED, formerMark });
}

/** Reads the blobs of all the versions at once, when the first is needed. */
function lineReader(worktree: Worktree | undefined, names: () => string[]): (version: Version) => string[] {
  let blobs: Map<string, Buffer> | undefined;
  return (version) => {
    if (version.kind === 'text') return linesOfBytes(Buffer.from(version.text));
    return version.kind === 'blob' && worktree
      ? linesOfBytes((blobs ??= readBlobs(worktree, names())).get(version.hash))
      : [];
  };
}

const hashesOf = (versions: FileVersion[]): string[] =>
  versions.flatMap(({ version }) => (version.kind === 'blob' ? version.hash : []));

/** The history of another version of the file, against the same HEAD. */
export const historyIn = (file: WovenFile, bytes: Buffer | undefined): Weave =>
  inVersion(file, linesOfBytes(bytes)).weave;

export const weaveIn = (file: WovenFile, bytes: Buffer | undefined): Weave => withoutReplaced(historyIn(file, bytes));

/** The changes that these versions hold. */
export function changesIn(ownership: Ownership, worktree: Worktree | undefined, versions: FileVersion[]): Change[] {
  // A stale private index differs from HEAD in files that are clean on disk, and so have no weave yet.
  const clean = ownership.ofAll(versions.map(({ path }) => path)).filter(({ dirty }) => !dirty);
  const inHead = (path: string): string => `HEAD:${shortPath(worktree?.root, path)}`;
  const linesOf = lineReader(worktree, () => [...hashesOf(versions), ...clean.map(({ path }) => inHead(path))]);
  return flatMap(versions, ({ path, version }) => {
    const file = ownership.of(path);
    if (isDisk(file, version) || version.kind === 'unknown') return file.changes;
    if (file.isIgnored || isHead(file, version)) return [];
    if (file.isFiltered) return file.changes;
    const history = file.dirty ? file.history : weaveOf(linesOf({ kind: 'blob', hash: inHead(path) }));
    return changesOf(path, withoutReplaced(inVersion({ ...file, history }, linesOf(version)).weave));
  });
}

/** The changes on disk that these versions lack. */
export function changesLostIn(ownership: Ownership, worktree: Worktree | undefined, versions: FileVersion[]): Change[] {
  ownership.ofAll(versions.map(({ path }) => path));
  const linesOf = lineReader(worktree, () => hashesOf(versions));
  return flatMap(versions, ({ path, version }) => {
    const file = ownership.of(path);
    if (file.changes.length === 0 || isDisk(file, version)) return [];
    if (version.kind === 'absent') return file.weave.every(({ removed }) => removed) ? [] : file.changes;
    if (isHead(file, version) || version.kind === 'unknown' || file.isFiltered) return file.changes;
    return changesOf(path, file.weave, inVersion(file, linesOf(version)).gone);
  });
}

/** The changes that the index holds and the disk no longer does. Resetting the index destroys their only copy. */
export function stagedOnlyChanges(ownership: Ownership, worktree: Worktree, paths: string[]): Change[] {
  const files = ownership
    .ofAll(paths)
    .filter(({ dirty, isFiltered }) => dirty?.staged && dirty.unstaged && !isFiltered);
  const staged = files.flatMap(({ path, dirty }): FileVersion[] =>
    dirty?.index ? [{ path, version: { kind: 'blob', hash: dirty.index.hash } }] : [],
  );
  const keyOf = ({ path, kind, text }: Change): string =>
    `${path}\0${changeKey({ text, removed: kind === 'removed' || undefined })}`;
  const onDisk = new Set(files.flatMap(({ changes }) => changes.map(keyOf)));
  return changesIn(ownership, worktree, staged).filter((change) => !onDisk.has(keyOf(change)));
}
