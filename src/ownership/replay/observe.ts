// Looks at files, and journals what it sees.
import type { Stats } from 'node:fs';
import { dirname } from 'node:path';
import { worktreeOf } from '../../git/locate.ts';
import { readBlobs } from '../../git/objects.ts';
import type { DirtyFile } from '../../git/status.ts';
import { readLook, readVersion, type SeenVersion, writeLook, writeVersion } from '../../journal/versions.ts';
import type { Touch } from '../../model/activity.ts';
import type { Departed, Mark } from '../../model/weave.ts';
import type { Worktree } from '../../model/worktree.ts';
import { checkDeadline } from '../../platform/deadline.ts';
import { statOf } from '../../platform/disk.ts';
import { isWithin, shortPath } from '../../platform/paths.ts';
import type { Sessions } from '../../sessions/sessions.ts';
import { rebase } from '../weave/against-new-head.ts';
import { linesOfBytes, linesOnDisk, sameLines } from '../weave/lines.ts';
import { isOwned, weaveOf } from '../weave/weave.ts';
import { CLOCK_SLACK } from './adopt.ts';
import { traceDepartures } from './departures.ts';
import { Replay } from './replay.ts';
import { returnToCommitters } from './uncommitted.ts';

/** Rows this much older than a look may still have reached the log after it. */
const LATE_ROWS = 10_000;
const BATCH = 500;

export interface Observer {
  sessions: Sessions;
  /** Absent for files outside repositories. */
  worktree?: Worktree;
  departedFrom: (path: string) => Departed[];
}

interface Subject {
  path: string;
  /** Absent if git finds the file clean. */
  dirty?: DirtyFile;
  stat?: Stats;
  signature: string;
  seen?: SeenVersion;
  /** When it was last known to be clean, or 0. */
  cleanAt: number;
  touches: Touch[];
}

/** A removed file has no time of its own, but its folder changed then. */
function changeTime(path: string): number {
  return statOf(path)?.ctimeMs ?? (dirname(path) === path ? 0 : changeTime(dirname(path)));
}

/** Whether the file and HEAD are as they were when it was seen. */
function isUnchanged({ seen, dirty, signature }: Omit<Subject, 'touches'>, outside: boolean): boolean {
  if (seen?.signature !== signature) return false;
  // A second write within one tick of the clock leaves the same signature.
  if (seen.seenAt - seen.changedAt < CLOCK_SLACK) return false;
  return outside || (dirty ? seen.head === (dirty.head?.hash ?? '') : !seen.weave.some(({ mark }) => mark));
}

const marksOf = ({ touched, weave }: SeenVersion): Mark[] =>
  [touched, ...weave.map(({ mark }) => mark)].filter((mark) => mark !== undefined);

function startingPoint({ path, seen, signature, cleanAt }: Subject, head: string[], headName: string): SeenVersion {
  const unexplained: Mark = { owners: [], at: seen?.changedAt ?? 0 };
  const blank = {
    path,
    seenAt: 0,
    cleanAt,
    signature: '',
    changedAt: 0,
    touched: unexplained,
    applied: [],
    departed: [],
  };
  if (!seen) return { ...blank, head: headName, weave: weaveOf(head) };
  const isOutdated = cleanAt > seen.seenAt && seen.signature !== signature;
  if (isOutdated) return { ...seen, head: headName, weave: weaveOf(head) };
  if (seen.head === headName && headName !== 'clean') return { ...seen };
  const weave = rebase(seen.weave, head, unexplained);
  // With nothing of its own left, a file that has changed since is best understood from the new HEAD.
  const isSpent = seen.signature !== signature && weave.every(({ mark }) => !mark || mark === unexplained);
  return { ...seen, head: headName, weave: isSpent ? weaveOf(head) : weave };
}

function look(observer: Observer, subject: Subject, headBytes: Buffer | undefined): SeenVersion | undefined {
  const { sessions, worktree, departedFrom } = observer;
  const { path, dirty, stat, signature, seen, touches } = subject;
  const isClean = worktree && !dirty;
  const seenAt = Date.now();
  const disk = linesOnDisk(path, stat);
  const head = linesOfBytes(headBytes);
  // Git ignores it, or a filter hides its content.
  if (isClean && !sameLines(disk, head)) return undefined;
  const start = startingPoint(subject, head, isClean ? 'clean' : (dirty?.head?.hash ?? ''));
  // The record of a file that was just committed stays, so that a soft reset gives the lines back to their owners.
  if (isClean && seen?.signature === signature) return { ...start, weave: weaveOf(head) };
  const changedAt = stat?.ctimeMs ?? (seen?.signature === signature ? seen.changedAt : changeTime(path));
  const isHere = (folder: string): boolean =>
    Boolean(worktree && isWithin(worktree.root, folder) && worktreeOf(folder)?.root === worktree.root);
  const replay = new Replay(start, {
    path,
    sessions,
    isHere,
    touches,
    since: start.seenAt,
    changedAt,
    exists: disk.length > 0,
    departedFrom,
  }).to(disk);
  const weave = sameLines(disk, head) ? weaveOf(head) : replay.weave;
  const departed = worktree ? traceDepartures(worktree, path, replay.departed, start.seenAt) : replay.departed;
  return {
    ...start,
    seenAt,
    cleanAt: isClean ? seenAt : subject.cleanAt,
    signature,
    changedAt,
    weave,
    departed,
    touched: replay.touched,
    applied: replay.applied,
  };
}

/** Each file's present version, by path. A file that is clean and was never seen changed is left out. */
export function observe(observer: Observer, files: Map<string, DirtyFile | undefined>): Map<string, SeenVersion> {
  const { sessions, worktree } = observer;
  const lastLook = worktree && readLook(worktree);
  const wasDirty = new Set(lastLook?.paths);
  const versions = new Map<string, SeenVersion>();
  const stale: Subject[] = [];
  for (const [path, dirty] of files) {
    checkDeadline();
    const seen = readVersion(worktree, path);
    if (worktree && !dirty && !seen) continue;
    const stat = statOf(path);
    const signature = stat ? `${stat.ino} ${stat.size} ${stat.mtimeMs} ${stat.ctimeMs}` : 'absent';
    const cleanAt = Math.max(seen?.cleanAt ?? 0, wasDirty.has(path) ? 0 : (lastLook?.at ?? 0));
    const subject = { path, dirty, stat, signature, seen, cleanAt };
    const marks = seen && isUnchanged(subject, !worktree) ? marksOf(seen) : undefined;
    // No late row can outweigh an edit, so the logs need not be asked about such a file.
    const isFinal = marks?.every(({ evidence }) => evidence === 'edit');
    const touches = isFinal ? [] : sessions.touches(path, Math.max(cleanAt, (seen?.seenAt ?? 0) - LATE_ROWS));
    const hasNewEdits = touches.some(({ kind, call }) => kind === 'edit' && !seen?.applied.includes(call));
    if (seen && marks && !hasNewEdits && !marks.some(({ provisional }) => provisional)) versions.set(path, seen);
    else stale.push({ ...subject, touches });
  }
  const blobName = ({ path, dirty }: Subject): string | undefined =>
    dirty ? dirty.head?.hash : `HEAD:${shortPath(worktree?.root, path)}`;
  const blobs =
    worktree &&
    readBlobs(
      worktree,
      stale.flatMap((subject) => blobName(subject) ?? []),
    );
  // In batches, so that a gate which runs out of time keeps what it has learnt.
  for (let from = 0; from < stale.length; from += BATCH) {
    const looks = stale.slice(from, from + BATCH).flatMap((subject) => {
      checkDeadline();
      const version = look(observer, subject, blobs?.get(blobName(subject) ?? ''));
      return version ? { version, since: subject.seen?.seenAt ?? 0 } : [];
    });
    if (worktree) returnToCommitters(sessions, worktree, looks);
    for (const { version, since } of looks) {
      versions.set(version.path, version);
      if (version.seenAt !== since && (worktree || version.weave.some(isOwned))) writeVersion(worktree, version);
    }
  }
  // The next look at the whole worktree must see it if one of these files has become clean.
  const unlisted = stale.filter(({ path, dirty }) => dirty && !wasDirty.has(path)).map(({ path }) => path);
  if (worktree && unlisted.length > 0)
    writeLook(worktree, { at: lastLook?.at ?? 0, paths: [...wasDirty, ...unlisted] });
  return versions;
}
