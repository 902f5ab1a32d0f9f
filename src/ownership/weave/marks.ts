import { keyOf } from '../../files/key.ts';
import type { Touch } from '../../model/activity.ts';
import type { Evidence } from '../../model/change.ts';
import type { Mark } from '../../model/weave.ts';

const STRONGEST_FIRST: Evidence[] = ['edit', 'command', 'timing'];

/** The part of a mark that names the call behind it. */
export const madeBy = ({ session, call }: Touch): Pick<Mark, 'edit' | 'writer'> => ({
  edit: keyOf(`${session} ${call}`),
  writer: session,
});

export const sameOwners = (one: Mark | undefined, other: Mark | undefined): boolean =>
  one?.owners.join() === other?.owners.join();

/** Whether `later` is another call than `earlier`, and known well enough to be committed or left out on its own. */
export const isLaterEdit = (earlier: Mark, later: Mark): boolean =>
  later.edit !== undefined && later.edit !== earlier.edit && !earlier.cosmetic && !later.inCopy;

/** The mark of a line that was written over another uncommitted line. */
export function share(earlier: Mark, later: Mark): Mark {
  if (earlier.cosmetic || earlier.owners.length === 0) return later;
  if (later.owners.length === 0) return earlier;
  return {
    owners: [...earlier.owners.filter((owner) => !later.owners.includes(owner)), ...later.owners],
    at: later.at,
    evidence: STRONGEST_FIRST.find((kind) => kind === earlier.evidence || kind === later.evidence),
    edit: later.edit,
    writer: later.writer,
    spelledOut: later.spelledOut ?? earlier.spelledOut,
  };
}
