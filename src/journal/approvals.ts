// Commits that have been judged, in a form that hooks/git-hook can compare without starting Node under the ref lock.
import { relative } from 'node:path';
import { formatRecord } from '../files/records.ts';
import { attempt, makeFolder, removeFile, replaceFile } from '../files/write.ts';
import type { FileVersion } from '../model/footprint.ts';
import type { Worktree } from '../model/worktree.ts';
import { pathIn } from '../platform/paths.ts';
import { type Author, authorsDir } from './authors.ts';
import { expireFiles, journalDir } from './folder.ts';

export interface JudgedCommit {
  head: string | undefined;
  author: Author;
  /** In git's order. Each is a blob, or absent. */
  files: FileVersion[];
}

/** A variable that a session's commands have, and the values that it may have there. */
export interface CallerSignature {
  variable: string;
  values: string[];
}

const AHEAD = 'ahead';

const folderOf = (worktree: Worktree): string => pathIn(journalDir(worktree), 'approvals');

/** Three lines: HEAD, the author's record, and each file's blob and path. */
function writeApproval(worktree: Worktree, name: string, { head, author, files }: JudgedCommit, more = ''): void {
  // Git writes a missing commit or file as zeros.
  const hash = head ?? files.flatMap(({ version }) => (version.kind === 'blob' ? version.hash : []))[0] ?? '';
  const none = '0'.repeat(hash.length);
  const digest = files
    .map(({ path, version }) => `${version.kind === 'blob' ? version.hash : none}${relative(worktree.root, path)}/`)
    .join('');
  const text = `${head ?? none}\n${formatRecord(author)}\n${digest || '/'}\n${more}`;
  attempt(() => {
    makeFolder(authorsDir(worktree));
    replaceFile(pathIn(folderOf(worktree), name), text);
  });
  expireFiles(folderOf(worktree));
  expireFiles(authorsDir(worktree));
}

/** For the commit that this git process is making. */
export const approveCommit = (worktree: Worktree, pid: number, commit: JudgedCommit): void =>
  writeApproval(worktree, String(pid), commit);

/** For a commit that git has not begun. A fourth line says whose commands it holds for. */
export const approveCommitAhead = (
  worktree: Worktree,
  { variable, values }: CallerSignature,
  commit: JudgedCommit,
): void => writeApproval(worktree, AHEAD, commit, `${[variable, ...values].join(' ')}\n`);

export const withdrawApprovalAhead = (worktree: Worktree): boolean => removeFile(pathIn(folderOf(worktree), AHEAD));
