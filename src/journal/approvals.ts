// What pre-commit approved, in a form that hooks/git-hook can compare without starting Node under the ref lock.
import { join, relative } from 'node:path';
import { formatRecord } from '../files/records.ts';
import { attempt, makeFolder, replaceFile } from '../files/write.ts';
import type { FileVersion } from '../model/footprint.ts';
import type { Worktree } from '../model/worktree.ts';
import { type Author, authorsDir } from './authors.ts';
import { expireFiles, journalDir } from './folder.ts';

/** Three lines, under the pid of the git process: HEAD, the author's record, and each file's blob and path. */
export function approveCommit(
  worktree: Worktree,
  pid: number,
  head: string | undefined,
  author: Author,
  files: FileVersion[],
): void {
  // Git writes a missing commit or file as zeros.
  const hash = head ?? files.flatMap(({ version }) => (version.kind === 'blob' ? version.hash : []))[0] ?? '';
  const none = '0'.repeat(hash.length);
  const digest = files
    .map(({ path, version }) => `${version.kind === 'blob' ? version.hash : none}${relative(worktree.root, path)}/`)
    .join('');
  const folder = join(journalDir(worktree), 'approvals');
  attempt(() => {
    makeFolder(authorsDir(worktree));
    replaceFile(join(folder, String(pid)), `${head ?? none}\n${formatRecord(author)}\n${digest || '/'}\n`);
  });
  expireFiles(folder);
  expireFiles(authorsDir(worktree));
}
