// Which saved versions were lost, as opposed to edited on, committed, or brought back.
import { type Content, isSame } from './content.ts';
import type { History, SavedVersion } from './history.ts';
import { areStrangers, has, isNothing, missingFrom, missingInSubstance, type Work, workOf } from './work.ts';

/** `replaced` is what a restore wrote over. `superseded` lacks nothing but what ordinary edits changed. */
export type Fate = 'current' | 'lost' | 'restored' | 'replaced' | 'committed' | 'superseded';

export const isBeforeRestore = ({ snapshots }: SavedVersion): boolean =>
  snapshots.some(({ cause }) => cause.kind === 'before-restore');

export const successorOf = ({ versions }: History, version: SavedVersion): SavedVersion | undefined =>
  versions[versions.indexOf(version) + 1];

/** With no witness, an overwrite shows in this: none of the work is left, and not because it was reworded. */
function looksOverwritten(version: SavedVersion, next: Content, nextOwners: string[] | undefined): boolean {
  const { owners, work, content } = version;
  const gone = missingInSubstance(next, work);
  if (isNothing(gone)) return false;
  if (nextOwners && owners.length > 0) return owners.some((owner) => !nextOwners.includes(owner));
  const isAllGone = gone.added.size === work.added.size;
  return gone.removed.size > 0 || (isAllGone && (Boolean(nextOwners?.length) || areStrangers(content, next)));
}

function wasDestroyed(history: History, version: SavedVersion): boolean {
  const next = successorOf(history, version);
  const content = next?.content ?? history.current;
  // A deletion that was undone is seldom what somebody wants back.
  if (version.content.kind === 'absent') return version.isWitnessed;
  if (version.isWitnessed || content.kind === 'absent') return true;
  if (next ? isNothing(next.work) : has(content, workBack(version))) return true;
  // The command may have left the file alone, and its owners have gone on editing.
  const isEditedOn = version.owners.length > 0 && version.owners.every((owner) => next?.owners.includes(owner));
  return (version.destruction !== undefined && !isEditedOn) || looksOverwritten(version, content, next?.owners);
}

/** The work of undoing this version. */
const workBack = ({ base, content }: SavedVersion): Work => workOf(base, content);

export function fateOf(history: History, version: SavedVersion): Fate {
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

/** The newest version that is still lost, unless a newer loss has been restored: restoring twice changes nothing. */
export function lastLost(history: History): { version: SavedVersion; fate: Fate } | undefined {
  for (const version of history.versions.toReversed()) {
    const fate = fateOf(history, version);
    if (fate === 'lost' || fate === 'restored') return { version, fate };
  }
  return undefined;
}

/** Where nothing is known to be lost: the newest version with work that is neither on disk nor in a commit. */
export function lastWithMissingWork(history: History): SavedVersion | undefined {
  return history.versions.findLast((version) => {
    const missing = missingInSubstance(history.current, version.work);
    if (isNothing(missing) || version.content.kind === 'absent' || isBeforeRestore(version)) return false;
    return !history.commitsSince(version.at).some((commit) => isNothing(missingInSubstance(commit, missing)));
  });
}
