import type { Command } from '../../model/activity.ts';
import type { Mark, Strand } from '../../model/weave.ts';
import { share } from '../weave/marks.ts';
import type { Explanation } from './explain.ts';
import type { Timeline } from './timeline.ts';

/**
 * What may yet take a change from a command that named the file, but was not told the text. A call without a result may
 * be refused, and a command that the logs do not show yet may turn out to have been told the line.
 */
export function doubtAbout(command: Command | undefined, timeline: Timeline, changedAt: number): Mark['provisional'] {
  if (command && command.endedAt === undefined && !command.background) return 'if-run';
  return timeline.isLoggedAt(changedAt) ? undefined : 'if-told';
}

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
    const maker = mark.provisional === 'if-run' ? timeline.makerOf(mark) : undefined;
    if (mark.provisional === 'if-run' && !maker) return { ...answer.markFor(line), cosmetic: mark.cosmetic };
    if (mark.provisional !== true) {
      // A copy may undo or bring back what an earlier command was told.
      const told = mark.cosmetic ? undefined : answer.toldMark(line, undefined, mark.inCopy);
      return told ?? { ...mark, provisional: doubtAbout(maker, timeline, time) };
    }
    const revised = answer.markFor(line);
    // Late rows can only show that a command was running after all.
    return { ...revised, cosmetic: mark.cosmetic, byPerson: mark.byPerson && revised.byPerson };
  };
}
