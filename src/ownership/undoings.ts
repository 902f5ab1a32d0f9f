// Finds where a commit would undo another session's recent commit although nobody edited those lines: the index,
// the working file, or the view from which the whole file was written is older than HEAD.
import { DAY } from '../files/expiry.ts';
import { type FileRevision, recentRevisions } from '../git/history.ts';
import { readBlobs } from '../git/objects.ts';
import { authorOf } from '../journal/authors.ts';
import type { Change } from '../model/change.ts';
import type { CommitRef, FileVersion } from '../model/footprint.ts';
import { addTo } from '../model/lists.ts';
import type { SessionId } from '../model/session.ts';
import type { Worktree } from '../model/worktree.ts';
import type { Relations } from '../sessions/caller/relations.ts';
import type { Sessions } from '../sessions/sessions.ts';
import { authorsOf } from './authors.ts';
import type { Ownership } from './ownership.ts';
import { changesIn } from './versions.ts';
import { isTrivial, lineKey, linesOfBytes } from './weave/lines.ts';

export interface Undoing {
  commit: CommitRef;
  authors: SessionId[];
  path: string;
  changes: Change[];
}

interface Scene {
  sessions: Sessions;
  ownership: Ownership;
  relations: Relations;
}

function undoneBy(suspects: Change[], { commit, before, after }: FileRevision, blobs: Map<string, Buffer>): Change[] {
  const [old, current] = [before, after].map((hash) => new Set(linesOfBytes(blobs.get(hash ?? '')).map(lineKey)));
  // An edit made after the commit was made in sight of it.
  const older = suspects.filter(({ at }) => at < commit.at);
  const reverses = ({ kind, text }: Change): boolean =>
    kind === 'file' ||
    (old?.has(lineKey(text)) === (kind === 'added') && current?.has(lineKey(text)) === (kind === 'removed'));
  const telling = older.filter((change) => (change.kind === 'file' || !isTrivial(change.text)) && reverses(change));
  if (telling.length === 0) return [];
  const isFromCommit = ({ kind, text }: Change): boolean =>
    Boolean((kind === 'added' ? old : current)?.has(lineKey(text)));
  const undone = new Set(telling);
  // Blank, repeated and punctuation-only lines follow their run.
  for (const run of [older, older.toReversed()]) {
    run.forEach((change, index) => {
      const neighbour = run[index - 1];
      const adjoins = neighbour && undone.has(neighbour) && Math.abs(neighbour.line - change.line) <= 1;
      if (adjoins && isFromCommit(change)) undone.add(change);
    });
  }
  return older.filter((change) => undone.has(change));
}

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

export function findUndoings(
  { sessions, ownership, relations }: Scene,
  worktree: Worktree,
  taken: FileVersion[],
): Undoing[] {
  const suspects = new Map<string, Change[]>();
  const viewedAt = viewTimes(sessions);
  for (const change of changesIn(ownership, worktree, taken)) {
    const { path, owners, inWholeWrite } = change;
    const at = owners.length === 0 ? change.at : inWholeWrite && relations.isOwn(owners) ? viewedAt(change) : undefined;
    if (at !== undefined) addTo(suspects, path, { ...change, at });
  }
  if (suspects.size === 0) return [];
  const revisions = recentRevisions(worktree, [...suspects.keys()]);
  const authors = authorsOf(sessions, worktree, [...new Set(revisions.map(({ commit }) => commit.hash))]);
  const authorsFor = ({ commit }: FileRevision): SessionId[] => authors.get(commit.hash) ?? [];
  const others = revisions.filter((one) => authorsFor(one).length > 0 && !relations.isOwn(authorsFor(one)));
  const blobs = readBlobs(
    worktree,
    others.flatMap(({ before, after }) => [before ?? [], after ?? []].flat()),
  );
  return others.flatMap((revision) => {
    const { path, commit } = revision;
    const at = authorOf(worktree, commit.hash)?.at ?? commit.at;
    const changes = undoneBy(suspects.get(path) ?? [], { ...revision, commit: { ...commit, at } }, blobs);
    return changes.length > 0 ? { commit, authors: authorsFor(revision), path, changes } : [];
  });
}
