// Remembers which notices have been posted. A mark is a symlink to the parcel that won: made and filled in one step.
import { readlinkSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { DAY, removeExpired } from '../files/expiry.ts';
import { keyOf } from '../files/key.ts';
import { attempt, makeFolder } from '../files/write.ts';
import type { Repository } from '../model/worktree.ts';
import { statOf } from '../platform/disk.ts';

const KEEP_MARKS = 90 * DAY;

const marksOf = ({ stateDir }: Repository): string => join(stateDir, 'posted');
const markOf = (repository: Repository, key: string): string => join(marksOf(repository), keyOf(key));

export const wasPosted = (repository: Repository, key: string): boolean =>
  statOf(markOf(repository, key)) !== undefined;

/** True for the first parcel to ask for this key, each time that it asks. Throws if no mark can be made. */
export function isFirstWithKey(repository: Repository, key: string, parcel: string): boolean {
  const mark = markOf(repository, key);
  makeFolder(marksOf(repository));
  attempt(() => symlinkSync(parcel, mark));
  // One key in 256 pays for the tidying.
  if (mark.endsWith('00')) removeExpired(marksOf(repository), KEEP_MARKS);
  return readlinkSync(mark) === parcel;
}
