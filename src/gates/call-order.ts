// A verdict is given a moment before its call runs, and a peer's write in that moment would be destroyed unseen.
// So of two calls that change the same file, the later one waits briefly for the earlier to end. This is no lock:
// a call that never reports its end delays another by two seconds at most.
import { join } from 'node:path';
import type { Action } from '../agents/events.ts';
import { removeExpired } from '../files/expiry.ts';
import { keyOf } from '../files/key.ts';
import { readRecord, writeRecord } from '../files/records.ts';
import { attempt, removeFile } from '../files/write.ts';
import { journalDir } from '../journal/folder.ts';
import type { SessionId } from '../model/session.ts';
import type { Repository } from '../model/worktree.ts';
import { sleep } from '../platform/deadline.ts';
import { listFolder } from '../platform/disk.ts';
import { isWithin, pathIn } from '../platform/paths.ts';
import { baseOf } from '../sessions/activity/targets.ts';
import { effectsOf } from '../shell/effects.ts';

const LONGEST_WAIT = 2000;
const POLL_INTERVAL = 10;
const KEPT_FOR = 60_000;
const MOST_PATHS = 100;

interface LatestCall {
  session: SessionId;
  at: number;
  /** The files and folders that it changes. */
  paths: string[];
  hasEnded?: boolean;
}

const folderOf = (repository: Repository): string => pathIn(journalDir(repository), 'latest-calls');
const recordOf = (repository: Repository, session: SessionId): string =>
  pathIn(folderOf(repository), `${keyOf(session)}.json`);

function pathsChangedBy(action: Action): string[] {
  if (action.kind !== 'command') return action.kind === 'edit' ? [action.path] : [];
  return action.isOpaque ? [] : effectsOf(action.text, action.cwd).targets.map(baseOf);
}

const overlap = (a: LatestCall, b: LatestCall): boolean =>
  a.paths.some((one) => b.paths.some((other) => isWithin(one, other) || isWithin(other, one)));

const isBefore = (a: LatestCall, b: LatestCall): boolean => a.at < b.at || (a.at === b.at && a.session < b.session);

/** Returns whether another session has just changed the same files, which outdates any earlier look at them. */
export function awaitEarlierCalls(
  repository: Repository,
  session: SessionId,
  actions: Action[],
  longestWait = LONGEST_WAIT,
): boolean {
  const own = { session, at: Date.now(), paths: actions.flatMap(pathsChangedBy).slice(0, MOST_PATHS) };
  if (own.paths.length === 0) return false;
  const folder = folderOf(repository);
  attempt(() => writeRecord(recordOf(repository, session), own));
  removeExpired(folder, KEPT_FOR);
  const earlierCalls = (): LatestCall[] =>
    listFolder(folder)
      .flatMap((name) => readRecord<LatestCall>(join(folder, name)) ?? [])
      .filter((one) => one.session !== session && Date.now() - one.at < longestWait)
      .filter((one) => isBefore(one, own) && overlap(one, own));
  if (earlierCalls().length === 0) return false;
  while (earlierCalls().some(({ hasEnded }) => !hasEnded)) sleep(POLL_INTERVAL);
  return true;
}

/** A call that was refused has changed nothing. */
export const forgetLatestCall = (repository: Repository, session: SessionId): boolean =>
  removeFile(recordOf(repository, session));

export function endLatestCall(repository: Repository, session: SessionId): void {
  const path = recordOf(repository, session);
  const call = readRecord<LatestCall>(path);
  if (call && !call.hasEnded) attempt(() => writeRecord(path, { ...call, hasEnded: true }));
}
