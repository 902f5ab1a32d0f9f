// Ownership of other versions of a file than the one on disk: what a commit takes, and what a discard leaves.
import { readBlobs } from '../git/objects.ts';
import type { Change } from '../model/change.ts';
import type { FileVersion, Version } from '../model/footprint.ts';
import type { Mark, Strand, Weave } from '../model/weave.ts';
import type { Worktree } from '../model/worktree.ts';
import { isTrivial, lineKey, linesOfBytes } from './lines.ts';
import type { Ownership, WovenFile } from './ownership.ts';
import { rewrite, type Rewritten } from './rewrite.ts';
import { changesOf } from './weave.ts';

const UNOWNED: Mark = { owners: [], at: 0 };

function isHead({ dirty }: WovenFile, version: Version): boolean {
  return version.kind === 'head' || (version.kind === 'blob' && version.hash === dirty?.head?.hash);
}

function isDisk({ dirty }: WovenFile, version: Version): boolean {
  return version.kind === 'disk' || (version.kind === 'blob' && version.hash === dirty?.index?.hash && !dirty.unstaged);
}

function inVersion({ weave, departed }: WovenFile, lines: string[]): Rewritten {
  const keyOf = ({ text, removed }: Strand): string => `${removed}${lineKey(text)}`;
  // A staged version may hold lines that have since been changed on disk.
  const earlier = new Map(departed.filter(({ text }) => !isTrivial(text)).map((one) => [keyOf(one), one.mark]));
  return rewrite(weave, lines, { targeted: false, markFor: (change) => earlier.get(keyOf(change)) ?? UNOWNED });
}

type Judge = (file: WovenFile, version: Version, lines: () => string[]) => Change[];

function eachVersion(
  ownership: Ownership,
  worktree: Worktree | undefined,
  versions: FileVersion[],
  judge: Judge,
): Change[] {
  const files = ownership.ofAll(versions.map(({ path }) => path));
  let blobs: Map<string, Buffer> | undefined;
  const hashes = (): string[] => versions.flatMap(({ version }) => (version.kind === 'blob' ? version.hash : []));
  const bytesOf = (version: Version): Buffer | undefined => {
    if (version.kind === 'text') return Buffer.from(version.text);
    return version.kind === 'blob' && worktree
      ? (blobs ??= readBlobs(worktree, hashes())).get(version.hash)
      : undefined;
  };
  return versions.flatMap(({ version }, index) => {
    const file = files[index];
    const isAtStake = file && file.changes.length + file.departed.length > 0;
    return isAtStake ? judge(file, version, () => linesOfBytes(bytesOf(version))) : [];
  });
}

/** The weave of another version of the file, against the same HEAD. */
export const weaveIn = (file: WovenFile, bytes: Buffer | undefined): Weave =>
  inVersion(file, linesOfBytes(bytes)).weave;

/** The changes that these versions hold. */
export function changesIn(ownership: Ownership, worktree: Worktree | undefined, versions: FileVersion[]): Change[] {
  return eachVersion(ownership, worktree, versions, (file, version, lines) => {
    if (isDisk(file, version) || version.kind === 'unknown') return file.changes;
    return isHead(file, version) ? [] : changesOf(file.path, inVersion(file, lines()).weave);
  });
}

/** The changes on disk that these versions lack. */
export function changesLostIn(ownership: Ownership, worktree: Worktree | undefined, versions: FileVersion[]): Change[] {
  return eachVersion(ownership, worktree, versions, (file, version, lines) => {
    if (isDisk(file, version)) return [];
    if (version.kind === 'absent') return file.weave.every(({ removed }) => removed) ? [] : file.changes;
    if (isHead(file, version) || version.kind === 'unknown') return file.changes;
    return changesOf(file.path, file.weave, inVersion(file, lines()).gone);
  });
}
