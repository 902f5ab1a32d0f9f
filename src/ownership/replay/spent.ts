// A command is spent once the file that it wrote has been committed. Where no look came between the two, its words
// would otherwise make it the author of whatever happens to those lines next.
import { type CommitFacts, recentRevisions } from '../../git/history.ts';
import { readReflog } from '../../git/reflog.ts';
import { authorOf } from '../../journal/authors.ts';
import type { Command, Touch } from '../../model/activity.ts';
import { subcommandOf } from '../../model/git-words.ts';
import type { Worktree } from '../../model/worktree.ts';
import { targets } from '../../sessions/activity/targets.ts';
import type { Sessions } from '../../sessions/sessions.ts';
import type { StaleFile } from './look.ts';
import { ranAt } from './timeline.ts';

const commits = ({ effects }: Command): boolean => effects.git.some(({ args }) => subcommandOf(args) === 'commit');

/** The commands that wrote the file unseen, and before its last change. */
function earlierWriters({ path, dirty, stat, seen, touches }: StaleFile): Touch[] {
  if (!dirty?.head || !stat || seen?.head === dirty.head.hash) return [];
  const isUnseen = ({ at }: Touch): boolean => at > (seen?.seenAt ?? 0);
  const writes = (touch: Touch): boolean =>
    touch.kind === 'command' && touch.effects.targets.some((target) => targets(target, path));
  return touches.filter((touch) => isUnseen(touch) && !ranAt(touch, stat.ctimeMs) && writes(touch));
}

/** Git rounds a commit's time down to the second. The journal, or the one command that can have made it, knows better. */
function timeOf(sessions: Sessions, worktree: Worktree, commit: CommitFacts): number {
  const journalled = authorOf(worktree, commit.hash)?.at;
  const [from, to] = journalled ? [journalled, journalled] : [commit.at, commit.at + 1000];
  return sessions.commandsBetween(from, to).find(commits)?.endedAt ?? from;
}

export function withoutSpentCommands(sessions: Sessions, worktree: Worktree, files: StaleFile[]): StaleFile[] {
  const doubtful = new Map(files.map((file) => [file.path, earlierWriters(file)]));
  const paths = files.flatMap(({ path }) => (doubtful.get(path)?.length ? path : []));
  const since = paths.reduce((first, path) => Math.min(first, doubtful.get(path)?.[0]?.at ?? first), Infinity);
  if (paths.length === 0 || readReflog(worktree, 'HEAD', since).length === 0) return files;
  const revisions = recentRevisions(worktree, paths);
  return files.map((file) => {
    const commit = revisions.find(({ path }) => path === file.path)?.commit;
    if (!commit) return file;
    const committedAt = timeOf(sessions, worktree, commit);
    const spent = doubtful.get(file.path)?.filter(({ endedAt = Infinity }) => endedAt <= committedAt);
    return { ...file, touches: file.touches.filter((touch) => !spent?.includes(touch)) };
  });
}
