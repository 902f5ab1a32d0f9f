// Whose a commit, a stash entry or a merge is: the journal knows; for what the hooks did not see, the logs may.
import { type CommitFacts, describeCommits } from '../git/history.ts';
import { worktreeOf } from '../git/locate.ts';
import { type Author, authorOf, starterOf } from '../journal/authors.ts';
import { listReleases } from '../journal/claims.ts';
import type { Operation } from '../model/footprint.ts';
import { subcommandOf } from '../model/git-words.ts';
import type { SessionId } from '../model/session.ts';
import type { Worktree } from '../model/worktree.ts';
import type { Sessions } from '../sessions/sessions.ts';

/** The one session that ran one of these git subcommands in this repository between two times. */
function soleRunner(
  sessions: Sessions,
  worktree: Worktree,
  [from, to]: [number, number],
  subcommands: string[],
  fits: (args: string[]) => boolean = () => true,
): SessionId[] {
  const matches = (args: string[]): boolean => subcommands.includes(subcommandOf(args)) && fits(args);
  const runners = sessions
    .commandsBetween(from, to, subcommands)
    .filter(({ effects }) =>
      effects.git.some(({ args, cwd }) => matches(args) && worktreeOf(cwd)?.commonDir === worktree.commonDir),
    );
  const ids = [...new Set(runners.map(({ session }) => session))];
  return ids.length === 1 ? ids : [];
}

function fromLogs(sessions: Sessions, worktree: Worktree, { at, subject }: CommitFacts): Author {
  const isStash = /^(WIP on|On) \S+:/.test(subject);
  // `commit-tree` runs no hook, and often takes its message on standard input.
  const subcommands = isStash ? ['stash'] : ['commit', 'commit-tree'];
  const fits = (args: string[]): boolean =>
    subcommandOf(args) !== 'commit' || (subject !== '' && args.some((word) => word.includes(subject)));
  return { sessions: soleRunner(sessions, worktree, [at, at + 1000], subcommands, fits), at };
}

/** By hash. Work that its session has released is nobody's. */
export function authorsOf(sessions: Sessions, worktree: Worktree, hashes: string[]): Map<string, SessionId[]> {
  const authors = new Map(hashes.map((hash) => [hash, authorOf(worktree, hash)]));
  const unknown = hashes.filter((hash) => !authors.get(hash));
  const earliest = sessions.all.reduce((first, { startedAt }) => Math.min(first, startedAt), Infinity);
  for (const commit of describeCommits(worktree, unknown)) {
    if (commit.at + 1000 >= earliest) authors.set(commit.hash, fromLogs(sessions, worktree, commit));
  }
  const releases = listReleases(worktree);
  const standing = (author: Author | undefined): SessionId[] =>
    author?.sessions.filter((id) => (releases.get(id) ?? 0) < author.at) ?? [];
  return new Map([...authors].map(([hash, author]) => [hash, standing(author)]));
}

export function startersOf(sessions: Sessions, worktree: Worktree, operation: Operation): SessionId[] {
  const { kind, startedAt } = operation;
  const starters =
    starterOf(worktree, operation)?.sessions ??
    soleRunner(sessions, worktree, [startedAt, startedAt + 20], [kind, 'pull']);
  const releases = listReleases(worktree);
  return starters.filter((id) => (releases.get(id) ?? 0) < startedAt);
}
