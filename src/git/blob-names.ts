// The names that git would give to working files.
import { sha1 } from '@noble/hashes/legacy.js';
import type { Worktree } from '../model/worktree.ts';
import { readBytes, statOf } from '../platform/disk.ts';
import { tryGit } from './run.ts';

const SHA1_DIGITS = 40;
/** Up to this, hashing here is quicker than starting git or loading `node:crypto`. */
const MOST_BYTES_HASHED_HERE = 64 * 1024;

const nameOf = (bytes: Buffer): string =>
  Buffer.from(sha1(Buffer.concat([Buffer.from(`blob ${bytes.length}\0`), bytes]))).toString('hex');

/** Only git knows whether it would convert line ends. */
const isStoredAsItIs = (bytes: Buffer | undefined): bytes is Buffer => bytes?.includes('\r\n') === false;

/**
 * For regular files. The name is wrong where a filter or another conversion would change the content.
 * @param head shows which hash the repository uses
 */
export function blobNames(worktree: Worktree, head: string, paths: string[]): string[] | undefined {
  const size = paths.reduce((sum, path) => sum + (statOf(path)?.size ?? 0), 0);
  const contents = head.length === SHA1_DIGITS && size <= MOST_BYTES_HASHED_HERE ? paths.map(readBytes) : undefined;
  if (contents?.every(isStoredAsItIs)) return contents.map(nameOf);
  return tryGit(worktree, ['hash-object', '--', ...paths])?.split('\n');
}
