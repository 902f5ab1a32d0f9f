import type { Mark, Strand, Weave } from '../../model/weave.ts';
import { align, alignStrands } from './align.ts';
import { acrossWeave, gapsOf, present, tidy } from './weave.ts';

/** The same version on disk, against a new HEAD. What HEAD now holds is spent; new differences get `unexplained`. */
export function rebase(weave: Weave, head: string[], unexplained: Mark): Weave {
  const exact = (text: string): string => text;
  const matches = acrossWeave(weave, alignStrands(present(weave), head, exact));
  const rebased: Weave = [];
  for (const { strands, texts, next } of gapsOf(weave, head, matches)) {
    const removedTexts = strands.map(({ text, removed }) => (removed ? text : '\0present'));
    for (const gap of gapsOf(strands, texts, align(removedTexts, texts, exact))) {
      const kept = present(gap.strands).map((strand): Strand => ({ mark: unexplained, ...strand }));
      // Whoever has the lines in this place also took out what HEAD has there.
      const mark = kept.find((strand) => strand.mark !== unexplained)?.mark ?? unexplained;
      for (const text of gap.texts) rebased.push({ text, mark, removed: true });
      for (const strand of kept) rebased.push(strand);
      if (gap.next) rebased.push(gap.next.strand);
    }
    if (next) rebased.push({ text: next.text });
  }
  return tidy(rebased);
}
