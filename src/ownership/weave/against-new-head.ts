import type { Mark, Strand, Weave } from '../../model/weave.ts';
import { align, alignStrands } from './align.ts';
import { pruneReplaced, unshare } from './replaced.ts';
import { spendEdits } from './spend.ts';
import { acrossWeave, type Gap, gapsOf, isOnDisk, present, tidy } from './weave.ts';

const exact = (text: string): string => text;

/** A stretch in which the disk and the new HEAD differ. `texts` are HEAD's lines there. */
function reweave({ strands, texts }: Gap, unexplained: Mark): Strand[] {
  const offDisk = strands.map((strand) => (isOnDisk(strand) ? '\0on disk' : strand.text));
  const gaps = gapsOf(strands, texts, align(offDisk, texts, exact));
  const woven = gaps.flatMap((gap): Strand[] => {
    const kept = gap.strands.filter(({ removed }) => !removed).map((strand) => ({ mark: unexplained, ...strand }));
    // Whoever has the lines in this place also took out what HEAD has there.
    const mark = kept.find((strand) => strand.mark !== unexplained)?.mark ?? unexplained;
    const removals = gap.texts.map((text): Strand => ({ text, mark, removed: true }));
    if (!gap.next) return [...removals, ...kept];
    // A replaced line that its author has committed is now a removal by the edit that replaced it.
    const { strand, text } = gap.next;
    return [...removals, ...kept, { text, mark: strand.replacedBy ?? strand.mark, removed: true }];
  });
  return gaps.some(({ next }) => next?.strand.replacedBy) ? unshare(woven) : woven;
}

/** The same version on disk, against a new HEAD. What HEAD now holds is spent, and new differences get `unexplained`. */
export function againstNewHead(weave: Weave, head: string[], unexplained: Mark): Weave {
  const spent = spendEdits(weave, head);
  if (spent) return pruneReplaced(tidy(spent));
  const matches = acrossWeave(weave, alignStrands(present(weave), head, exact));
  const woven = gapsOf(weave, head, matches).flatMap((gap) => [
    ...(gap.strands.length + gap.texts.length > 0 ? reweave(gap, unexplained) : []),
    ...(gap.next ? [{ text: gap.next.text }] : []),
  ]);
  return pruneReplaced(tidy(woven));
}
