// Compares a file's changes with what one commit did to it.
import type { FileRevision } from '../git/history.ts';
import type { Change } from '../model/change.ts';
import type { Weave } from '../model/weave.ts';
import { isTrivial, lineKey, linesOfBytes } from './weave/lines.ts';
import { present } from './weave/weave.ts';

/** The keys of a file's lines before a commit and after it. */
const keysAround = ({ before, after }: FileRevision, blobs: Map<string, Buffer>): Set<string>[] =>
  [before, after].map((hash) => new Set(linesOfBytes(blobs.get(hash ?? '')).map(lineKey)));

/** A copy that has a part of a commit, or its own text in that place, was made from HEAD's version and then edited. */
export function undoesAll(weave: Weave, revision: FileRevision, blobs: Map<string, Buffer>): boolean {
  // Before a commit that made the file, there was no version to copy.
  if (!revision.before) return false;
  const [old = new Set<string>(), current = old] = keysAround(revision, blobs);
  const onDisk = new Set(present(weave).map(({ text }) => lineKey(text)));
  const changed = [...old, ...current].filter((key) => !isTrivial(key) && old.has(key) !== current.has(key));
  return changed.every((key) => onDisk.has(key) === old.has(key));
}

/** Those of the changes that reverse the commit. */
export function undoneBy(suspects: Change[], revision: FileRevision, blobs: Map<string, Buffer>): Change[] {
  const { commit } = revision;
  const [old, current] = keysAround(revision, blobs);
  // An edit made after the commit was made in sight of it.
  const older = suspects.filter(({ at }) => at < commit.at);
  const reverses = ({ kind, text }: Change): boolean =>
    kind === 'file' ||
    (old?.has(lineKey(text)) === (kind === 'added') && current?.has(lineKey(text)) === (kind === 'removed'));
  const telling = older.filter((change) => (change.kind === 'file' || !isTrivial(change.text)) && reverses(change));
  if (telling.length === 0) return [];
  const isFromCommit = ({ kind, text }: Change): boolean =>
    Boolean((kind === 'added' ? old : current)?.has(lineKey(text)));
  const undone = new Set(telling);
  // Blank, repeated and punctuation-only lines follow their run.
  for (const run of [older, older.toReversed()]) {
    run.forEach((change, index) => {
      const neighbour = run[index - 1];
      const adjoins = neighbour && undone.has(neighbour) && Math.abs(neighbour.line - change.line) <= 1;
      if (adjoins && isFromCommit(change)) undone.add(change);
    });
  }
  return older.filter((change) => undone.has(change));
}
