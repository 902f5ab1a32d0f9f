import type { DirtyFile, Entry } from '../git/status.ts';
import type { FileVersion } from '../model/footprint.ts';
import { flatMap } from '../model/lists.ts';

/** Names one version of a file, so that equal versions compare equal: `<mode> <hash>`, or one of the constants. */
export type Content = string;

export const ABSENT: Content = 'absent';
export const UNKNOWN: Content = 'unknown';
/** What is on disk now, where git has no blob for it. */
const DISK: Content = 'disk';

/** A file that has uncommitted changes now, as the earlier parts of a command will leave it. */
export interface PendingFile {
  readonly path: string;
  /** What HEAD has before anything runs. */
  readonly committed: Content;
  /** Whether it is in the index before anything runs. */
  readonly wasTracked: boolean;
  head: Content;
  index: Content;
  disk: Content;
  /** In the index, if only as an intent to add. */
  tracked: boolean;
  unmerged: boolean;
}

export const contentOf = (entry?: Entry): Content => (entry ? `${entry.mode} ${entry.hash}` : ABSENT);

export function pendingFile(file: DirtyFile): PendingFile {
  const { path, untracked, unmerged } = file;
  const head = contentOf(file.head);
  const index = unmerged ? UNKNOWN : file.index === file.head ? head : contentOf(file.index);
  const onDisk = untracked || file.diskMode ? DISK : ABSENT;
  const disk = file.unstaged || unmerged ? onDisk : index;
  const tracked = !untracked && (index !== ABSENT || disk !== ABSENT);
  return { path, committed: head, wasTracked: tracked, head, index, disk, tracked, unmerged };
}

export const isDirty = ({ head, index, disk }: PendingFile): boolean => head !== index || index !== disk;

/** Whether a hard reset or a plain stash reaches it. */
export const isVersioned = (file: PendingFile): boolean => file.tracked || file.head !== ABSENT;

export function setIndex(file: PendingFile, content: Content): void {
  file.index = content;
  file.tracked = content !== ABSENT;
  file.unmerged = false;
}

export function versionOf({ path, committed }: PendingFile, content: Content): FileVersion {
  if (content === ABSENT) return { path, version: { kind: 'absent' } };
  if (content === UNKNOWN) return { path, version: { kind: 'unknown' } };
  if (content === DISK) return { path, version: { kind: 'disk' } };
  if (content === committed) return { path, version: { kind: 'head' } };
  return { path, version: { kind: 'blob', hash: content.slice(content.indexOf(' ') + 1) } };
}

/** Puts other versions on disk, and in the index too if asked. Returns the files that lose changes by it. */
export function replaceOnDisk(
  files: PendingFile[],
  contentFor: (file: PendingFile) => Content,
  { index = false } = {},
): FileVersion[] {
  return flatMap(files, (file) => {
    const content = contentFor(file);
    const loses = isDirty(file) && file.disk !== content;
    file.disk = content;
    if (index) setIndex(file, content);
    return loses ? [versionOf(file, content)] : [];
  });
}
