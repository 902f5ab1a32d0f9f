// Versions that exist only in the index: they differ from HEAD's, and the file has changed on disk since `git add`.
import { readBlobs } from '../git/objects.ts';
import { runGit, tryGit } from '../git/run.ts';
import type { DirtyFile, Entry } from '../git/status.ts';
import type { Worktree } from '../model/worktree.ts';
import { shortPath } from '../platform/paths.ts';
import { type Content, contentOfBlob } from './content.ts';

export const onlyInIndex = (file: DirtyFile | undefined): Entry | undefined =>
  file?.staged && file.unstaged && file.index?.hash !== file.head?.hash ? file.index : undefined;

/** Returns a reader of these entries, which gives undefined for one that git no longer has. */
export function readStaged(
  worktree: Worktree,
  entries: Entry[],
  mostBytes: number,
): (entry: Entry) => Content | 'too-large' | undefined {
  const hashes = entries.map(({ hash }) => hash);
  const listing = hashes.length > 0 && tryGit(worktree, ['cat-file', '--batch-check'], { input: hashes.join('\n') });
  const rows = (listing || '').split('\n').map((row) => row.split(' '));
  const tooLarge = new Set(rows.filter(([, , size]) => Number(size) > mostBytes).map(([hash]) => hash));
  const blobs = readBlobs(
    worktree,
    hashes.filter((hash) => !tooLarge.has(hash)),
  );
  return ({ hash, mode }) => {
    const bytes = blobs.get(hash);
    return tooLarge.has(hash) ? 'too-large' : bytes && contentOfBlob(mode, bytes);
  };
}

/**
 * The staged version as a checkout would write it, with its line ends converted and its filters (LFS, git-crypt) run.
 * Only `restore` may call this, since a filter is a program that the repository names.
 */
export function asCheckedOut(worktree: Worktree, path: string, hash: string, saved: Content): Content {
  if (saved.kind !== 'file') return saved;
  const { status, stdout } = runGit(worktree, [
    'cat-file',
    '--filters',
    `--path=${shortPath(worktree.root, path)}`,
    hash,
  ]);
  // `git gc` may have removed the blob.
  return status === 0 ? { ...saved, bytes: stdout } : saved;
}
