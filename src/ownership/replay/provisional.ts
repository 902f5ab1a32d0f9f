import type { Mark, Strand } from '../../model/weave.ts';
import { share } from '../weave/marks.ts';
import type { Explanation } from './explain.ts';
import type { Timeline } from './timeline.ts';

/**
 * Explains changes again that were seen before the logs had caught up.
 * @param explainAt gives what the logs now say about a change at that time
 * @returns a function from a line's mark to the one that it should have now
 */
export function reviser(
  timeline: Timeline,
  explainAt: (time: number) => Explanation,
): (mark: Mark, line: Strand) => Mark {
  const answers = new Map<number, Explanation>();
  return (mark, line) => {
    if (!mark.provisional) return mark;
    const time = mark.personAt ?? mark.at;
    const answer = answers.get(time) ?? explainAt(time);
    answers.set(time, answer);
    if (mark.personAt !== undefined) {
      const original: Mark = { ...mark, byPerson: undefined, personAt: undefined, provisional: undefined };
      return answer.touchUp?.(original, line.text) ?? share(original, answer.markFor(line));
    }
    if (mark.provisional === 'if-told') {
      const told = mark.cosmetic || mark.inCopy ? undefined : answer.toldMark(line);
      return told ?? { ...mark, provisional: timeline.isLoggedAt(time) ? undefined : mark.provisional };
    }
    const revised = answer.markFor(line);
    // Late rows can only show that a command was running after all.
    return { ...revised, cosmetic: mark.cosmetic, byPerson: mark.byPerson && revised.byPerson };
  };
}
