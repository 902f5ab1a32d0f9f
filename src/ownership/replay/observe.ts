// Looks at the files that may have changed since they were last seen, and journals what it sees.
import type { Stats } from 'node:fs';
import { filteredAmong } from '../../git/filters.ts';
import { readBlobs } from '../../git/objects.ts';
import type { DirtyFile } from '../../git/status.ts';
import { readVersion, type SeenVersion, writeVersion } from '../../journal/versions.ts';
import type { Mark } from '../../model/weave.ts';
import { checkDeadline } from '../../platform/deadline.ts';
import { statOf } from '../../platform/disk.ts';
import { shortPath } from '../../platform/paths.ts';
import type { LastLook } from '../last-look.ts';
import { isOwned } from '../weave/weave.ts';
import { isSessionWritten, madeAt } from '../written-files.ts';
import { signatureOf } from './disk-version.ts';
import { lookAtFiltered, sinceLastCommit } from './filtered.ts';
import { IGNORED, lookAt, type Observer, type StaleFile } from './look.ts';
import { withoutSpentCommands } from './spent.ts';
import { CLOCK_SLACK, LATE_ROWS } from './timeline.ts';
import { returnToCommitters } from './uncommitted.ts';

const BATCH = 500;

/** Whether the file and HEAD are as they were when it was seen. */
function isUnchanged({ worktree }: Observer, seen: SeenVersion, dirty?: DirtyFile, stat?: Stats): boolean {
  if (seen.signature !== signatureOf(stat)) return false;
  // A second write within one tick of the clock leaves the same signature.
  if (seen.seenAt - seen.changedAt < CLOCK_SLACK) return false;
  if (dirty) return seen.head === (dirty.head?.hash ?? '');
  return !worktree || seen.head === IGNORED || !seen.weave.some(({ mark }) => mark);
}

const marksOf = ({ touched, weave }: SeenVersion): Mark[] =>
  [touched, ...weave.map(({ mark }) => mark)].filter((mark) => mark !== undefined);

/** A file that git does not list is clean or ignored. It matters only if a live session has written it itself. */
function unlistedFile({ sessions }: Observer, path: string): StaleFile | undefined {
  const stat = statOf(path);
  if (!stat?.isFile() || !isSessionWritten(sessions, path, stat)) return undefined;
  return { path, stat, cleanAt: 0, touches: sessions.touches(path, madeAt(stat)) };
}

/** The version in the journal if it still holds, else what is needed for a new look. */
function examine(
  observer: Observer,
  lastLook: LastLook | undefined,
  path: string,
  dirty?: DirtyFile,
): SeenVersion | StaleFile | undefined {
  const { sessions, worktree } = observer;
  const seen = readVersion(worktree, path);
  if (worktree && !dirty && !seen) return unlistedFile(observer, path);
  const stat = statOf(path);
  const marks = seen && isUnchanged(observer, seen, dirty, stat) ? marksOf(seen) : undefined;
  // No late row can outweigh an edit, so the logs need not be asked about such a file.
  if (marks?.every(({ evidence, provisional }) => evidence === 'edit' && !provisional)) return seen;
  const cleanAt = Math.max(seen?.cleanAt ?? 0, seen?.head === IGNORED ? 0 : (lastLook?.cleanAt(path) ?? 0));
  const touches = sessions.touches(path, Math.max(cleanAt, (seen?.seenAt ?? 0) - LATE_ROWS));
  const hasNewEdits = touches.some(({ kind, call }) => kind === 'edit' && !seen?.applied.includes(call));
  const holds = marks && !hasNewEdits && !marks.some(({ provisional }) => provisional);
  return holds ? seen : { path, dirty, stat, seen, cleanAt, touches };
}

function lookAtAll(observer: Observer, files: StaleFile[]): { version: SeenVersion; since: number }[] {
  const { sessions, worktree } = observer;
  const changed = files.flatMap(({ path, dirty }) => (dirty ? path : []));
  const filtered = worktree ? filteredAmong(worktree, changed) : new Set<string>();
  const [plain, whole] = [
    files.filter(({ path }) => !filtered.has(path)),
    files.filter(({ path }) => filtered.has(path)),
  ];
  const blobName = ({ path, dirty }: StaleFile): string | undefined =>
    dirty ? dirty.head?.hash : `HEAD:${shortPath(worktree?.root, path)}`;
  const names = plain.flatMap((file) => blobName(file) ?? []);
  const blobs = worktree && readBlobs(worktree, names);
  const looks = (worktree ? withoutSpentCommands(sessions, worktree, plain) : plain).flatMap((file) => {
    checkDeadline();
    const version = lookAt(observer, file, blobs?.get(blobName(file) ?? ''));
    return version ? { version, since: file.seen?.seenAt ?? 0 } : [];
  });
  if (!worktree) return looks;
  returnToCommitters(sessions, worktree, looks);
  const wholes = sinceLastCommit(observer, worktree, whole).map((file) => lookAtFiltered(observer, file));
  return [...looks, ...wholes.map((version) => ({ version, since: 0 }))];
}

/** Each file's present version, by path. A file that is clean and that no session is known to have written is left out. */
export function observe(
  observer: Observer,
  lastLook: LastLook | undefined,
  files: Map<string, DirtyFile | undefined>,
): Map<string, SeenVersion> {
  const { worktree } = observer;
  const versions = new Map<string, SeenVersion>();
  const stale: StaleFile[] = [];
  for (const [path, dirty] of files) {
    checkDeadline();
    const found = examine(observer, lastLook, path, dirty);
    if (found && 'touches' in found) stale.push(found);
    else if (found) versions.set(path, found);
  }
  lastLook?.add(stale.flatMap(({ path, dirty }) => (dirty ? path : [])));
  // In batches, so that a gate which runs out of time keeps what it has learnt.
  for (let from = 0; from < stale.length; from += BATCH) {
    for (const { version, since } of lookAtAll(observer, stale.slice(from, from + BATCH))) {
      versions.set(version.path, version);
      if (version.seenAt !== since && (worktree || version.weave.some(isOwned))) writeVersion(worktree, version);
    }
  }
  return versions;
}
