// What `restore` says about each path.
import { fateOf } from '../../alerts/loss-judge.ts';
import { lastLoss } from '../../alerts/lost-versions.ts';
import { worktreeOf } from '../../git/locate.ts';
import { ago, printable } from '../../model/text.ts';
import type { Repository } from '../../model/worktree.ts';
import { shortPath } from '../../platform/paths.ts';
import { historiesFrom, type SavedVersion, snapshotsOf } from '../../snapshots/history.ts';
import type { Outcome } from '../../snapshots/restore.ts';
import type { Snapshot } from '../../snapshots/store.ts';
import { offerFor, shownPath, spellingsOf } from '../saved-paths.ts';

const forcing = (path: string, id: string): string => offerFor('restore', path, '--from', id, '--force');

export function describeOutcome(path: string, { id, at, staged }: SavedVersion, outcome: Outcome): string[] {
  const name = shownPath(path);
  const source = `snapshot ${id}, saved ${staged ? 'from the index ' : ''}${ago(at)}`;
  if (outcome.how === 'present')
    return [`${name} already has the work of ${source}. For exactly that version:`, forcing(path, id)];
  if (outcome.how === 'refused') {
    const ways = ['See what was saved:', offerFor('snapshots', path, '--diff', id)];
    const force = outcome.canForce ? ['Or replace the file, which saves it first:', forcing(path, id)] : [];
    return [`elbowroom: error: cannot restore ${name}: ${outcome.obstacle}.`, ...ways, ...force];
  }
  if (outcome.how === 'merged') return [`Restored ${name} from ${source}, merged with the work done since.`];
  const restored = `Restored ${name} from ${source}.`;
  if (outcome.how === 'restored' || !outcome.undo) return [restored];
  return [`${restored} That replaced what was there, which is saved too:`, forcing(path, outcome.undo)];
}

/** The files of that name in the repository's other worktrees that have lost work. */
function lostElsewhere(repository: Repository, path: string): string[] {
  const name = shortPath(worktreeOf(path)?.root, path);
  const namesakes = [...snapshotsOf(repository)].filter(([other, [first]]) => shortPath(first?.root, other) === name);
  return [...historiesFrom(repository, new Map(namesakes))]
    .filter((history) => lastLoss(history).some((version) => fateOf(history, version) === 'lost'))
    .map((history) => history.path);
}

/** @param damaged the path's damaged snapshots, or undefined if it has no snapshots at all */
export function describeNothing(repository: Repository, typed: string, damaged?: Snapshot[], from?: string): string[] {
  const path = spellingsOf(typed)[0] as string;
  const error = (text: string): string => `elbowroom: error: ${printable(text)}`;
  if (!damaged) {
    const offers = lostElsewhere(repository, path).map((other) => offerFor('restore', other));
    const hints = offers.length > 0 ? ['It was lost in another worktree:', ...offers] : [];
    return [error(`no snapshot holds ${typed}.`), ...hints];
  }
  const isDamaged = damaged.some(({ id }) => from === undefined || id === from);
  const lack = from ? `snapshot ${from} does not hold ${typed}.` : `nothing of ${typed} is lost.`;
  return [
    error(isDamaged ? `the snapshot of ${typed} is damaged.` : lack),
    'See the saved versions:',
    offerFor('snapshots', path),
  ];
}
