// Tells lines that were committed or stashed between two looks from lines that were lost.
import { DAY } from '../../files/expiry.ts';
import { readBlobs } from '../../git/objects.ts';
import { readReflog, type ReflogEntry } from '../../git/reflog.ts';
import { authorOf } from '../../journal/authors.ts';
import type { Disappearance } from '../../model/change.ts';
import type { Departed } from '../../model/weave.ts';
import type { Worktree } from '../../model/worktree.ts';
import { shortPath } from '../../platform/paths.ts';
import { lineKey, linesOfBytes } from '../weave/lines.ts';

const KEPT_FOR = 30 * DAY;
const MOST_KEPT = 20_000;

function holder(
  worktree: Worktree,
  path: string,
  entries: ReflogEntry[],
  parents: string[],
): (one: Departed) => string | undefined {
  const names = (hash: string): string[] =>
    parents.map((parent) => `${hash}${parent}:${shortPath(worktree.root, path)}`);
  const blobs = readBlobs(
    worktree,
    entries.flatMap(({ hash }) => names(hash)),
  );
  const versions = entries.map(({ hash }) => ({
    hash,
    keys: new Set(names(hash).flatMap((name) => linesOfBytes(blobs.get(name)).map(lineKey))),
  }));
  return ({ text, removed }) => versions.find(({ keys }) => keys.has(lineKey(text)) === !removed)?.hash;
}

/** @param since when the file was last seen; earlier departures have been looked into already */
export function traceDepartures(worktree: Worktree, path: string, departed: Departed[], since: number): Departed[] {
  const isNew = ({ lost, lastSeenAt, by, command }: Departed): boolean =>
    lost && lastSeenAt === since && (!by || command !== undefined);
  const kept = departed.filter(({ at }) => Date.now() - at < KEPT_FOR).slice(-MOST_KEPT);
  const fresh = kept.filter(isNew);
  if (fresh.length === 0) return kept;
  const from = since || fresh.reduce((first, { mark }) => Math.min(first, mark.at), Infinity);
  const commits = readReflog(worktree, 'HEAD', from).filter(({ message }) => message.startsWith('commit'));
  const commitWith = holder(worktree, path, commits, ['']);
  // A stash entry keeps untracked files in its third parent.
  const stashWith = holder(worktree, path, readReflog(worktree, 'refs/stash', from), ['', '^3']);
  return kept.flatMap((one) => {
    if (!isNew(one)) return one;
    if (commitWith(one)) return [];
    const stash = stashWith(one);
    return stash ? { ...one, stashedBy: authorOf(worktree, stash)?.sessions[0] ?? one.by ?? 'person' } : one;
  });
}

export function disappearancesOf(path: string, departed: Departed[]): Disappearance[] {
  const groups = new Map<string, Disappearance>();
  for (const { lost, mark, lastSeenAt, at, by, command, stashedBy } of departed) {
    if (!lost || mark.cosmetic || mark.owners.length === 0) continue;
    const key = JSON.stringify([mark.owners, lastSeenAt, by, stashedBy]);
    const group = groups.get(key) ?? { path, owners: mark.owners, count: 0, lastSeenAt, at, by, command, stashedBy };
    groups.set(key, { ...group, count: group.count + 1 });
  }
  return [...groups.values()];
}
