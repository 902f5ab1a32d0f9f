// Remembers which notices have been posted. A mark holds the name of the parcel that won, and is linked into place so
// that it is made and filled in one step. It is no symlink, because Claude Code's sandbox quarantines those in `.git`.
import { linkSync, readFileSync, readlinkSync } from 'node:fs';
import { DAY, removeExpired } from '../files/expiry.ts';
import { keyOf } from '../files/key.ts';
import { attempt, removeFile, replaceFile } from '../files/write.ts';
import type { Repository } from '../model/worktree.ts';
import { statOf } from '../platform/disk.ts';
import { pathIn } from '../platform/paths.ts';

const KEEP_MARKS = 90 * DAY;

const marksOf = ({ stateDir }: Repository): string => pathIn(stateDir, 'posted');
const markOf = (repository: Repository, key: string): string => pathIn(marksOf(repository), keyOf(key));

export const wasPosted = (repository: Repository, key: string): boolean =>
  statOf(markOf(repository, key)) !== undefined;

/** True for the first parcel to ask for this key, each time that it asks. Throws if no mark can be made. */
export function isFirstWithKey(repository: Repository, key: string, parcel: string): boolean {
  const mark = markOf(repository, key);
  const draft = `${mark}.${parcel}`;
  replaceFile(draft, parcel);
  attempt(() => linkSync(draft, mark));
  removeFile(draft);
  // One key in 256 pays for the tidying.
  if (mark.endsWith('00')) removeExpired(marksOf(repository), KEEP_MARKS);
  // The first release's marks are symlinks.
  return (statOf(mark)?.isSymbolicLink() ? readlinkSync(mark) : readFileSync(mark, 'utf8')) === parcel;
}
