// A soft or mixed reset makes committed lines uncommitted again. They go back to whoever had committed them.
import { join } from 'node:path';
import { recentRevisions } from '../../git/history.ts';
import { readBlobs } from '../../git/objects.ts';
import { readReflog } from '../../git/reflog.ts';
import type { SeenVersion } from '../../journal/versions.ts';
import type { Strand } from '../../model/weave.ts';
import type { Worktree } from '../../model/worktree.ts';
import { statOf } from '../../platform/disk.ts';
import type { Sessions } from '../../sessions/sessions.ts';
import { authorsOf } from '../authors.ts';
import { align } from '../weave/align.ts';
import { linesOfBytes } from '../weave/lines.ts';

const firstUnowned = ({ weave }: SeenVersion): number =>
  weave.reduce((first, { mark }) => (mark?.owners.length === 0 ? Math.min(first, mark.at) : first), Infinity);

/** ORIG_HEAD knows only the last, and keeps its old time if its value stays. The reflog may be turned off. */
export function resetsSince(worktree: Worktree, since: number): { from: string; at: number }[] {
  const logged = readReflog(worktree, 'HEAD', since).flatMap(({ message, at }, index) =>
    message.startsWith('reset: ') ? { from: `HEAD@{${index + 1}}`, at: at + 1000 } : [],
  );
  const at = statOf(join(worktree.gitDir, 'ORIG_HEAD'))?.mtimeMs ?? -Infinity;
  return at > since - 1000 ? [...logged, { from: 'ORIG_HEAD', at }] : logged;
}

/** Changes the weaves in place. `since` is when each file was seen before. */
export function returnToCommitters(
  sessions: Sessions,
  worktree: Worktree,
  looks: { version: SeenVersion; since: number }[],
): void {
  const oldest = looks.reduce(
    (first, { version, since }) => Math.min(first, Math.max(since, firstUnowned(version))),
    Infinity,
  );
  const resets = oldest === Infinity ? [] : resetsSince(worktree, oldest);
  const resetAt = Math.max(0, ...resets.map(({ at }) => at));
  const isLeftOver = ({ mark, replacedBy }: Strand): boolean =>
    !replacedBy && mark?.owners.length === 0 && mark.at <= resetAt;
  const affected = looks.filter(({ version, since }) => resetAt > since - 1000 && version.weave.some(isLeftOver));
  if (affected.length === 0) return;
  const versions = new Map(affected.map(({ version }) => [version.path, version]));
  const revisions = recentRevisions(worktree, [...versions.keys()], [...resets.map(({ from }) => from), '^HEAD']);
  const authors = authorsOf(sessions, worktree, [...new Set(revisions.map(({ commit }) => commit.hash))]);
  const blobs = readBlobs(
    worktree,
    revisions.flatMap(({ before, after }) => [before ?? [], after ?? []].flat()),
  );
  for (const { path, commit, before, after } of revisions) {
    const [version, owners] = [versions.get(path), authors.get(commit.hash)];
    if (!version || !owners?.length) continue;
    const [olds = [], news = []] = [before, after].map((hash) => linesOfBytes(blobs.get(hash ?? '')));
    const matches = align(olds, news, (text) => text);
    const kept = new Set(matches);
    const removed = new Set(olds.filter((_, index) => matches[index] === undefined));
    const added = new Set(news.filter((_, index) => !kept.has(index)));
    const mark = { owners, evidence: 'command' as const, at: commit.at, edit: commit.hash, writer: owners.at(-1) };
    version.weave = version.weave.map((strand) =>
      isLeftOver(strand) && (strand.removed ? removed : added).has(strand.text) ? { ...strand, mark } : strand,
    );
  }
}
