// The one judge of whether work was lost. `ownership` says which lines left a file, and `snapshots` what the file has
// held. A loss that was witnessed is marked on its snapshot. Where nobody was looking, the versions have to tell.
import { DAY } from '../files/expiry.ts';
import type { Touch } from '../model/activity.ts';
import type { Disappearance } from '../model/change.ts';
import type { SessionId } from '../model/session.ts';
import type { Sessions } from '../sessions/sessions.ts';
import { type Content, isSame } from '../snapshots/content.ts';
import { type History, isBeforeRestore, type SavedVersion, successorOf } from '../snapshots/history.ts';
import {
  areStrangers,
  has,
  isNothing,
  missingFrom,
  missingInSubstance,
  workOf,
} from '../snapshots/uncommitted-work.ts';

/** `replaced` is what a restore wrote over. `superseded` lacks nothing but what ordinary edits changed. */
export type Fate = 'current' | 'lost' | 'restored' | 'replaced' | 'committed' | 'superseded';

/** Whether the session that removed the lines knew them: it quoted them in an edit, or had read them first. */
function wasDeliberate(sessions: Sessions, { path, owners, by, lastSeenAt, at }: Disappearance): boolean {
  const touches = sessions.touches(path, at - DAY).filter((touch) => touch.at <= at);
  const theirs = touches.filter((touch) => touch.session === by);
  const removal = theirs.findLast((touch) => touch.kind !== 'read' && (touch.endedAt ?? at) >= lastSeenAt);
  if (!removal || removal.kind === 'read') return false;
  if (removal.kind === 'edit' && removal.change.kind === 'replace') return true;
  const rewrites =
    removal.kind === 'edit'
      ? removal.change.kind === 'write'
      : removal.effects.git.length === 0 && removal.effects.targets.every(({ how }) => how !== 'remove');
  const writtenAt = touches.findLast((touch) => owners.includes(touch.session) && touch.kind !== 'read')?.at ?? 0;
  const reads = (touch: Touch): boolean =>
    touch.kind === 'read' || (touch.kind === 'command' && touch.effects.reads.includes(path));
  return rewrites && theirs.some((touch) => reads(touch) && touch.at >= writtenAt && touch.at <= removal.at);
}

/** The owners for whom it is a loss that these lines left the disk. */
export function losersOf(sessions: Sessions, gone: Disappearance): SessionId[] {
  const doers = [gone.by, gone.stashedBy].flatMap((doer) => doer ?? []);
  const isOwnDoing = (owner: SessionId): boolean =>
    doers.some((doer) => sessions.areKin(owner, doer) || sessions.holder(owner)?.id === doer);
  const losers = gone.owners.filter((owner) => !isOwnDoing(owner));
  return losers.length > 0 && gone.by && wasDeliberate(sessions, gone) ? [] : losers;
}

/** An overwrite leaves none of the work, where an edit or a formatter leaves it in other words. */
function looksOverwritten(version: SavedVersion, next: Content, nextOwners: SessionId[] | undefined): boolean {
  const { owners, work, content } = version;
  const gone = missingInSubstance(next, work);
  if (isNothing(gone)) return false;
  if (nextOwners && owners.length > 0) return owners.some((owner) => !nextOwners.includes(owner));
  const isAllGone = gone.added.size === work.added.size;
  return gone.removed.size > 0 || (isAllGone && (Boolean(nextOwners?.length) || areStrangers(content, next)));
}

const isUndoneIn = (content: Content, version: SavedVersion): boolean =>
  has(content, workOf(version.base, version.content));

function wasDestroyed(history: History, version: SavedVersion): boolean {
  const next = successorOf(history, version);
  const content = next?.content ?? history.current;
  // A deletion that was undone is seldom what somebody wants back.
  if (version.content.kind === 'absent') return version.isWitnessed;
  if (version.isWitnessed || content.kind === 'absent') return true;
  if (next ? isNothing(next.work) : isUndoneIn(content, version)) return true;
  // The command may have left the file alone, and its owners have gone on editing.
  const isEditedOn = version.owners.length > 0 && version.owners.every((owner) => next?.owners.includes(owner));
  return (version.destruction !== undefined && !isEditedOn) || looksOverwritten(version, content, next?.owners);
}

/** Staging a file again after a further edit is everyday work, so a command over the index proves nothing by itself. */
function fateOfStaged(history: History, version: SavedVersion): Fate {
  const { current, versions, inIndex } = history;
  if (version.staged === inIndex) return 'current';
  const missing = missingFrom(current, version.work);
  if (isNothing(missing))
    return versions.some((one) => one.lastAt >= version.lastAt && isBeforeRestore(one)) ? 'restored' : 'superseded';
  if (history.commitsSince(version.at).some((commit) => has(commit, missing))) return 'committed';
  const isGone =
    current.kind === 'absent' || isUndoneIn(current, version) || looksOverwritten(version, current, undefined);
  return isGone ? 'lost' : 'superseded';
}

/** What became of a saved version. Unlike `losersOf`, this counts what its own author threw away. */
export function fateOf(history: History, version: SavedVersion): Fate {
  if (version.staged) return fateOfStaged(history, version);
  const later = history.versions.slice(history.versions.indexOf(version) + 1);
  const dropped = missingFrom(later[0]?.content ?? history.current, version.work);
  if (isNothing(dropped))
    return later.length === 0 && isSame(version.content, history.current) ? 'current' : 'superseded';
  if (history.commitsSince(version.at).some((commit) => has(commit, dropped))) return 'committed';
  if (isBeforeRestore(version)) return 'replaced';
  if (!wasDestroyed(history, version)) return 'superseded';
  const back = later.findIndex(({ content }) => has(content, dropped));
  if (back < 0 && !has(history.current, dropped)) return 'lost';
  const before = back < 0 ? later.at(-1) : later[back - 1];
  return before && isBeforeRestore(before) ? 'restored' : 'superseded';
}

/** Whether some of its work is neither on disk nor in a commit, even in another layout. */
export function hasMissingWork(history: History, version: SavedVersion): boolean {
  const missing = missingInSubstance(history.current, version.work);
  if (isNothing(missing) || version.content.kind === 'absent' || isBeforeRestore(version)) return false;
  return !history.commitsSince(version.at).some((commit) => isNothing(missingInSubstance(commit, missing)));
}
