import type { FileVersion } from '../../model/footprint.ts';
import { ABSENT, isVersioned, replaceOnDisk } from '../pending-file.ts';
import type { Projection, Tip } from '../projection.ts';

/** Makes the index and the disk match a commit. Untracked files go only where the commit has that path. */
export function resetFiles(projection: Projection, tip: Tip = projection.head.tip): FileVersion[] {
  const contentFor = projection.contentsAt(tip);
  const files = projection.files.filter((file) => isVersioned(file) || contentFor(file) !== ABSENT);
  const lost = replaceOnDisk(files, contentFor, { index: true });
  for (const file of files) file.head = file.index;
  return lost;
}

/** As `reset --merge` does it: staged and conflicted files go back, and changes that were never staged stay. */
export function resetStagedFiles(projection: Projection): FileVersion[] {
  const files = projection.files.filter((file) => file.unmerged || file.index !== file.head);
  return replaceOnDisk(files, (file) => file.head, { index: true });
}
