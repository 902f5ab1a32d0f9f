import type { Strand, Weave } from '../../model/weave.ts';
import { isTrivial } from '../weave/lines.ts';
import type { Rewritten } from '../weave/rewrite.ts';
import type { Explanation } from './explain.ts';

/** A lint fix drops an unused import or two. A program that drops more of an edit than this has destroyed it. */
const MOST_DROPPED = 0.25;

function countByEdit(strands: Strand[]): Map<string | undefined, number> {
  const counts = new Map<string | undefined, number>();
  for (const { mark, text } of strands) if (!isTrivial(text)) counts.set(mark?.edit, (counts.get(mark?.edit) ?? 0) + 1);
  return counts;
}

/** Which of the lines that a write dropped went only as a part of touching up the rest of their edit. */
export function droppedInTouchUp(old: Weave, { gone, superseded }: Rewritten, explanation: Explanation): Strand[] {
  const dropped = [...gone].filter((strand) => !superseded.has(strand));
  if (explanation.cause === 'fixer') return dropped;
  const [lost, written] = [countByEdit(dropped), countByEdit(dropped.length > 0 ? old : [])];
  // A person who deletes a line means to, so only blank lines and brackets are let go.
  const limit = explanation.mark.byPerson ? 0 : MOST_DROPPED;
  return dropped.filter(({ mark, text }) => {
    const total = written.get(mark?.edit) ?? 0;
    const isFew = total > 0 && (lost.get(mark?.edit) ?? 0) <= limit * total;
    return isFew && mark && explanation.touchUp?.(mark, '', text);
  });
}
