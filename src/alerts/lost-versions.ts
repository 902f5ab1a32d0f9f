// Which saved versions `restore` brings back, and which of them `status` shows.
import { DAY } from '../files/expiry.ts';
import type { SessionId } from '../model/session.ts';
import type { Repository } from '../model/worktree.ts';
import { historiesFrom, type History, type SavedVersion, snapshotsOf, successorOf } from '../snapshots/history.ts';
import { destructionOf, folderOf, type Snapshot } from '../snapshots/store.ts';
import { restoreCommand } from '../wording/losses.ts';
import { fateOf, hasMissingWork } from './loss-judge.ts';

export interface RecentLoss {
  path: string;
  /** When the work went. */
  at: number;
  /** Whose it was. Empty if it was no session's. */
  owners: SessionId[];
  /** The session and the command that destroyed it, where they are known. */
  by?: SessionId;
  command?: string;
  /** The command that brings it back, from any folder. */
  restore: string;
}

const isOrWasLost = (history: History, version: SavedVersion): boolean =>
  ['lost', 'restored'].includes(fateOf(history, version));

/**
 * The versions that went in the file's last loss, whether or not they have been restored since: the one on disk, the
 * one in the index, or both. In a shared file, the last loss of the caller's own lines comes first.
 */
export function lastLoss(history: History, caller?: SessionId): SavedVersion[] {
  const lost = history.versions.filter((version) => isOrWasLost(history, version));
  const tookOwnLines = (version: SavedVersion): boolean =>
    caller !== undefined && version.owners.includes(caller) && !successorOf(history, version)?.owners.includes(caller);
  const own = lost.findLast(tookOwnLines);
  const onDisk = own && fateOf(history, own) === 'lost' ? own : lost.at(-1);
  const inIndex = history.staged.findLast((version) => isOrWasLost(history, version));
  if (!onDisk || !inIndex) return [onDisk ?? inIndex ?? []].flat();
  if (inIndex.lastAt < onDisk.at) return [onDisk];
  return (successorOf(history, onDisk)?.at ?? Infinity) < inIndex.at ? [inIndex] : [onDisk, inIndex];
}

/** For a file of which nothing is known to be lost. */
export const lastWithMissingWork = (history: History): SavedVersion | undefined =>
  [...history.versions, ...history.staged].sort((a, b) => a.at - b.at).findLast((one) => hasMissingWork(history, one));

/** An agent's git command was about to destroy work that was no session's, and so nobody has been told. */
const isUnownedAtStake = ({ cause, owners }: Snapshot): boolean =>
  cause.by !== undefined && owners.length === 0 && /\bgit (?!stash)/.test(cause.command ?? '');

/** The losses of the last day that can still be undone, newest first. What a session threw away itself is left out. */
export function recentLosses(repository: Repository): RecentLoss[] {
  const since = Date.now() - DAY;
  const isCandidate = (snapshot: Snapshot): boolean =>
    (isUnownedAtStake(snapshot) && snapshot.at > since) ||
    (destructionOf(folderOf(repository, snapshot.path), snapshot.id)?.at ?? 0) > since;
  // Reading a history starts git and reads every version, so the records are sifted first.
  const candidates = new Map([...snapshotsOf(repository)].filter(([, snapshots]) => snapshots.some(isCandidate)));
  const losses: RecentLoss[] = [];
  for (const history of historiesFrom(repository, candidates)) {
    const { path } = history;
    for (const version of [...history.versions, ...history.staged]) {
      const { id, owners, destruction, snapshots } = version;
      if (!destruction || !snapshots.some(isCandidate) || fateOf(history, version) !== 'lost') continue;
      const { at, by, command, losers = owners } = destruction;
      losses.push({ path, at, owners: losers, by, command, restore: restoreCommand([path], id) });
    }
  }
  return losses.sort((a, b) => b.at - a.at);
}
