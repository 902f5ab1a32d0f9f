// A line that a later edit replaced stays in the weave for as long as the two edits can still be told apart.
import type { Strand, Weave } from '../../model/weave.ts';

export const withoutReplaced = (weave: Weave): Weave => weave.filter(({ replacedBy }) => !replacedBy);

/** Drops the replaced lines whose replacing edit has nothing left in the file: it was committed, undone or only deleted. */
export function pruneReplaced(weave: Weave): Weave {
  const replaced = weave.filter(({ replacedBy }) => replacedBy);
  if (replaced.length === 0) return weave;
  const edits = new Set(withoutReplaced(weave).map(({ mark }) => mark?.edit));
  const stale = new Set<Strand>();
  // The newest first, because an edit that was replaced in its turn still counts.
  for (const strand of replaced.sort((a, b) => (b.replacedBy?.at ?? 0) - (a.replacedBy?.at ?? 0))) {
    if (edits.has(strand.replacedBy?.edit)) edits.add(strand.mark?.edit);
    else stale.add(strand);
  }
  return weave.filter((strand) => !stale.has(strand));
}

/** Once the first author's text is committed, a line stays shared only with those whose text is still waiting. */
export function unshare(strands: Strand[]): Strand[] {
  const waiting = new Set(strands.map(({ mark, replacedBy }) => replacedBy && mark?.writer));
  return strands.map((strand) => {
    const { mark } = strand;
    if (!mark?.writer || mark.owners.length < 2) return strand;
    const owners = mark.owners.filter((owner) => owner === mark.writer || waiting.has(owner));
    return { ...strand, mark: { ...mark, owners } };
  });
}
