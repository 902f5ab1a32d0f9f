import type { Worktree } from '../model/worktree.ts';
import { bytesOfName } from '../platform/file-names.ts';
import { runGit } from './run.ts';

/** The content of each named blob (a hash, or `<commit>:<path>`), in one call. Missing ones are left out. */
export function readBlobs(worktree: Worktree, names: string[]): Map<string, Buffer> {
  const blobs = new Map<string, Buffer>();
  const wanted = [...new Set(names)];
  if (wanted.length === 0) return blobs;
  const { stdout } = runGit(worktree, ['cat-file', '--batch', '-z'], { input: `${wanted.join('\0')}\0` });
  let offset = 0;
  for (const name of wanted) {
    const end = stdout.indexOf('\n', offset);
    const header = /^[0-9a-f]+ (\w+) (\d+)$/.exec(stdout.toString('latin1', offset, end));
    if (!header) {
      offset = stdout.indexOf('\n', offset + bytesOfName(name).length) + 1;
      continue;
    }
    offset = end + 1 + Number(header[2]) + 1;
    if (header[1] === 'blob') blobs.set(name, stdout.subarray(end + 1, offset - 1));
  }
  return blobs;
}
