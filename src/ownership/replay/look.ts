// One look at one file: from the version last seen, through what has happened since, to what is on disk.
import type { Stats } from 'node:fs';
import type { DirtyFile } from '../../git/status.ts';
import { readOwnRewrite } from '../../journal/own-rewrites.ts';
import type { SeenVersion } from '../../journal/versions.ts';
import type { Touch } from '../../model/activity.ts';
import type { Mark } from '../../model/weave.ts';
import type { Worktree } from '../../model/worktree.ts';
import { againstNewHead } from '../weave/against-new-head.ts';
import { linesOfBytes, sameLines } from '../weave/lines.ts';
import { weaveOf } from '../weave/weave.ts';
import { traceDepartures } from './departures.ts';
import { changeTimeOf, readDiskVersion } from './disk-version.ts';
import { Replay, type ReplayInput } from './replay.ts';

/** These stand in for the name of HEAD's blob where git does not list a file as changed. */
export const CLEAN = 'clean';
export const IGNORED = 'ignored';

export interface Observer extends Pick<ReplayInput, 'sessions' | 'timeline' | 'otherFile'> {
  /** Absent for files outside repositories. */
  worktree?: Worktree;
}

/** A file that may have changed since it was last seen. */
export interface StaleFile {
  path: string;
  /** Absent if git finds the file clean, or ignores it. */
  dirty?: DirtyFile;
  stat?: Stats;
  seen?: SeenVersion;
  /** When it was last known to be clean, or 0. */
  cleanAt: number;
  touches: Touch[];
}

export function neverSeen({ path, cleanAt }: StaleFile, head: string, lines: string[]): SeenVersion {
  const times = { seenAt: 0, cleanAt, changedAt: 0 };
  const touched = { owners: [], at: 0 };
  return { path, ...times, signature: '', head, weave: weaveOf(lines), touched, applied: [], departed: [] };
}

function startingPoint(file: StaleFile, signature: string, head: string, lines: string[]): SeenVersion {
  const { seen, cleanAt } = file;
  if (!seen || seen.isFiltered) return neverSeen(file, head, lines);
  const hasChanged = seen.signature !== signature;
  if (hasChanged && cleanAt > seen.seenAt) return { ...seen, head, weave: weaveOf(lines) };
  if (seen.head === head && head !== CLEAN) return seen;
  const unexplained: Mark = { owners: [], at: seen.changedAt };
  const weave = againstNewHead(seen.weave, lines, unexplained);
  // With nothing of its own left, a file that has changed since is best understood from the new HEAD.
  const isSpent = hasChanged && weave.every(({ mark }) => !mark || mark === unexplained);
  return { ...seen, head, weave: isSpent ? weaveOf(lines) : weave };
}

function headNameOf({ dirty, seen, stat }: StaleFile, headBytes: Buffer | undefined): string {
  if (dirty) return dirty.head?.hash ?? '';
  return !headBytes && (stat?.isFile() || seen?.head === IGNORED) ? IGNORED : CLEAN;
}

/** Undefined where git calls a file clean although it differs from HEAD, as under a filter. */
export function lookAt(observer: Observer, file: StaleFile, headBytes: Buffer | undefined): SeenVersion | undefined {
  const { worktree } = observer;
  const { path, seen, touches } = file;
  const seenAt = Date.now();
  const { lines, stat, signature } = readDiskVersion(path, file.stat);
  const [head, headLines] = [worktree ? headNameOf(file, headBytes) : '', linesOfBytes(headBytes)];
  if (head === CLEAN && !sameLines(lines, headLines)) return undefined;
  const start = startingPoint(file, signature, head, headLines);
  // The record of a file that was just committed stays, so that a soft reset gives the lines back to their owners.
  if (head === CLEAN && seen?.signature === signature) return { ...start, weave: weaveOf(headLines) };
  const changedAt = stat?.ctimeMs ?? (seen?.signature === signature ? seen.changedAt : changeTimeOf(path));
  const cleanAt = head === CLEAN ? seenAt : file.cleanAt;
  if (head === CLEAN && !seen) return { ...start, seenAt, cleanAt, signature, changedAt };
  // `cp -p` and `tar` set an old time, which says nothing about this file.
  const modifiedAt = stat && stat.mtimeMs > Math.max(start.seenAt, stat.birthtimeMs - 1) ? stat.mtimeMs : undefined;
  const ownRewrite: ReplayInput['ownRewrite'] = () => readOwnRewrite(worktree, path);
  const replay = new Replay(start, { ...observer, touches, changedAt, modifiedAt, ownRewrite }).to(lines);
  return {
    ...start,
    seenAt,
    cleanAt,
    signature,
    changedAt,
    weave: sameLines(lines, headLines) ? weaveOf(headLines) : replay.weave,
    departed: worktree ? traceDepartures(worktree, path, replay.departed, start.seenAt) : replay.departed,
    touched: replay.touched,
    applied: replay.applied,
  };
}
