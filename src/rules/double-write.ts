import { shellCommand } from '../model/text.ts';
import type { Rule } from './rule.ts';
import { aboutChanges } from './stakes.ts';

/** A write that drops a peer's lines which the writer has not read since they were written. */
export const doubleWrite: Rule = (situation) => {
  const lost = situation.overwrittenUnread().filter(({ owners }) => situation.peersAmong(owners).length > 0);
  if (lost.length === 0) return undefined;
  const paths = [...new Set(lost.map(({ path }) => path))];
  return {
    ...aboutChanges(situation, lost),
    summary: 'this write drops lines that another session wrote, and that you have not read.',
    next: { advice: 'Read the file, then edit it:', commands: [shellCommand(['cat', ...paths])] },
    destroys: true,
  };
};
