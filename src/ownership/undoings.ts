// Finds where a commit would undo another session's recent commit although nobody edited those lines: the index,
// the working file or the view from which the whole file was written is older than HEAD, or was taken from an older version.
import { DAY } from '../files/expiry.ts';
import { type FileRevision, MOST_NAMED, recentCommits, recentRevisions } from '../git/history.ts';
import { readBlobs } from '../git/objects.ts';
import { operationIn } from '../git/operation.ts';
import { authorOf } from '../journal/authors.ts';
import type { Change } from '../model/change.ts';
import type { CommitRef, FileVersion } from '../model/footprint.ts';
import { addTo } from '../model/lists.ts';
import type { SessionId } from '../model/session.ts';
import type { Worktree } from '../model/worktree.ts';
import { once } from '../platform/lazy.ts';
import type { Relations } from '../sessions/caller/relations.ts';
import type { Sessions } from '../sessions/sessions.ts';
import { authorsOf } from './authors.ts';
import type { Ownership } from './ownership.ts';
import { type GitCall, isExplicit, takesWhole } from './taken-whole.ts';
import { undoesAll, undoneBy } from './undone-lines.ts';
import { changesIn } from './versions.ts';

export interface Undoing {
  commit: CommitRef;
  authors: SessionId[];
  path: string;
  changes: Change[];
  /** The committer took the whole file from another version, which it may have meant to. */
  isTakenWhole: boolean;
}

/** Past this many files, it is quicker to ask git which of them were lately committed than to weave them all. */
const MOST_WOVEN = 50;

interface Committer {
  sessions: Sessions;
  ownership: Ownership;
  relations: Relations;
}

/** Whether the change may come from an older version. An edit of single lines is made in sight of them. */
export const mayBeStale = ({ owners, inCopy, inWholeWrite }: Change): boolean =>
  owners.length === 0 || Boolean(inCopy ?? inWholeWrite);

/** When the writer of a whole file had last seen it. What it wrote dates from then. */
function viewTimes(sessions: Sessions): (change: Change) => number | undefined {
  const times = new Map<string, number | undefined>();
  return ({ path, owners, at }) => {
    const key = `${at} ${path}`;
    if (!times.has(key)) {
      const view = sessions
        .touches(path, at - DAY)
        .findLast((touch) => owners.includes(touch.session) && touch.at < at);
      times.set(key, view && (view.endedAt ?? view.at));
    }
    return times.get(key);
  };
}

/** What other sessions' recent commits did to these files. Each commit has the exact time, where the journal knows it. */
function othersRevisions(
  { sessions, relations }: Committer,
  worktree: Worktree,
  paths: string[],
): (FileRevision & { authors: SessionId[] })[] {
  const isOthers = (authors: SessionId[] = []): boolean => authors.length > 0 && !relations.isOwn(authors);
  // Listing the files of every recent commit takes long, so with many paths the others' commits are picked first.
  const candidates =
    paths.length > MOST_NAMED ? [...authorsOf(sessions, worktree, recentCommits(worktree))] : undefined;
  const picked = candidates?.flatMap(([hash, authors]) => (isOthers(authors) ? hash : []));
  if (paths.length === 0 || picked?.length === 0) return [];
  const revisions = recentRevisions(worktree, paths, picked && ['--no-walk', ...picked]);
  const authors = authorsOf(sessions, worktree, [...new Set(revisions.map(({ commit }) => commit.hash))]);
  return revisions.flatMap((revision) => {
    const { commit } = revision;
    const own = authors.get(commit.hash) ?? [];
    if (!isOthers(own)) return [];
    return { ...revision, authors: own, commit: { ...commit, at: authorOf(worktree, commit.hash)?.at ?? commit.at } };
  });
}

/** By path, the changes that the committer did not make in sight of HEAD, each with the time of the view behind it. */
function suspectsIn(
  { sessions, ownership, relations }: Committer,
  worktree: Worktree,
  taken: FileVersion[],
): Map<string, Change[]> {
  const suspects = new Map<string, Change[]>();
  const viewedAt = viewTimes(sessions);
  const isMerging = once(() => operationIn(worktree) !== undefined);
  const timeOf = (change: Change): number | undefined => {
    if (change.owners.length === 0) return change.at;
    if (!relations.isOwn(change.owners)) return undefined;
    if (change.inCopy) return isMerging() ? undefined : 0;
    return change.inWholeWrite && viewedAt(change);
  };
  for (const change of changesIn(ownership, worktree, taken)) {
    const at = timeOf(change);
    if (at !== undefined) addTo(suspects, change.path, { ...change, at });
  }
  return suspects;
}

/** @param pending the git calls of the command that is being judged, which the logs do not show yet */
export function findUndoings(
  committer: Committer,
  worktree: Worktree,
  taken: FileVersion[],
  pending: GitCall[] = [],
): Undoing[] {
  const { sessions, relations } = committer;
  const pathsOf = (files: { path: string }[]): string[] => files.map(({ path }) => path);
  const early = taken.length > MOST_WOVEN ? othersRevisions(committer, worktree, pathsOf(taken)) : undefined;
  const committed = early && new Set(pathsOf(early));
  const suspects = suspectsIn(committer, worktree, committed ? taken.filter(({ path }) => committed.has(path)) : taken);
  const revisions = (early ?? othersRevisions(committer, worktree, [...suspects.keys()])).filter(({ path }) =>
    suspects.has(path),
  );
  const hashes = revisions.flatMap(({ before, after }) => [before ?? [], after ?? []].flat());
  const blobs = readBlobs(worktree, hashes);
  return revisions.flatMap((revision) => {
    const { path, commit, authors } = revision;
    const changes = undoneBy(suspects.get(path) ?? [], revision, blobs);
    if (changes.length === 0) return [];
    const ownCalls = sessions
      .commandsBetween(commit.at, Date.now())
      .flatMap(({ session, effects }) => (relations.isOwn([session]) ? effects.git : []));
    const calls = [...ownCalls, ...pending].filter((call) => takesWhole(call, path));
    if (calls.some(isExplicit) || (calls.length > 0 && operationIn(worktree))) return [];
    const isCopy = calls.length === 0 && changes.every(({ inCopy }) => inCopy);
    if (isCopy && !undoesAll(committer.ownership.of(path).weave, revision, blobs)) return [];
    return { commit, authors, path, changes, isTakenWhole: isCopy || calls.length > 0 };
  });
}
