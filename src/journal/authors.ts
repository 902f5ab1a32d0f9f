// Who made each commit and stash entry, and who started each merge or rebase.
// One small file per fact: the sh hooks can write them, and a look-up does not grow with history.
import { basename, join } from 'node:path';
import { readRecords, writeRecord } from '../files/records.ts';
import { attempt } from '../files/write.ts';
import type { Operation } from '../model/footprint.ts';
import type { SessionId } from '../model/session.ts';
import type { Repository, Worktree } from '../model/worktree.ts';
import { pathIn } from '../platform/paths.ts';
import { expireFiles, journalDir } from './folder.ts';

export interface Author {
  /** Empty for a person; several where the caller was ambiguous. */
  sessions: SessionId[];
  at: number;
  /** The filtered files of which `elbowroom commit` took only some lines, relative to the worktree's root. */
  split?: string[];
}

export const authorsDir = (repository: Repository): string => pathIn(journalDir(repository), 'authors');

function readAuthor(repository: Repository, name: string): Author | undefined {
  // A commit that was squashed from several has a line for each.
  const authors = readRecords<Author>(join(authorsDir(repository), name)).filter(({ sessions }) =>
    Array.isArray(sessions),
  );
  const last = authors.at(-1);
  return (
    last && { sessions: [...new Set(authors.flatMap(({ sessions }) => sessions))], at: last.at, split: last.split }
  );
}

function writeAuthor(repository: Repository, name: string, { sessions, at, split }: Author): void {
  attempt(() => writeRecord(join(authorsDir(repository), name), { sessions, at, split }));
  expireFiles(authorsDir(repository));
}

/** Of a commit or a stash entry. */
export const authorOf = (repository: Repository, hash: string): Author | undefined => readAuthor(repository, hash);

export const recordAuthor = (repository: Repository, hash: string, author: Author): void =>
  writeAuthor(repository, hash, author);

/** An operation's first hook runs before git writes the files that mark it, and never long before. */
const LONGEST_LEAD = 120_000;

/** hooks/git-hook knows this name too. */
const starterName = ({ gitDir, commonDir }: Worktree): string =>
  gitDir === commonDir ? 'starter' : `starter-${basename(gitDir)}`;

export function starterOf(worktree: Worktree, { startedAt }: Operation): Author | undefined {
  const author = readAuthor(worktree, starterName(worktree));
  return author && author.at < startedAt + 1000 && author.at > startedAt - LONGEST_LEAD ? author : undefined;
}

export const recordStarter = (worktree: Worktree, author: Author): void =>
  writeAuthor(worktree, starterName(worktree), author);
