// Changes that left a file keep their owner when they come back: from a stash, a snapshot or a move.
import { addTo } from '../../model/lists.ts';
import type { Departed, Strand } from '../../model/weave.ts';
import { isTrivial, lineKey } from '../weave/lines.ts';

export const changeKey = ({ text, removed }: Strand): string => `${removed ? '-' : '+'}${lineKey(text)}`;

/** By key, the departed changes of each edit whose telling lines are back. */
export function returningAmong(candidates: Departed[], lines: string[]): Map<string, Departed[]> {
  const keys = new Set(candidates.length > 0 ? lines.map(lineKey) : []);
  const telling = candidates.filter(({ text, removed }) => !removed && !isTrivial(text));
  const written = new Set(telling.map(({ mark }) => mark.at));
  const back = new Set(telling.filter(({ text }) => keys.has(lineKey(text))).map(({ mark }) => mark.at));
  const byKey = new Map<string, Departed[]>();
  for (const one of candidates.toSorted((a, b) => b.at - a.at)) {
    if (!written.has(one.mark.at) || back.has(one.mark.at)) addTo(byKey, changeKey(one), one);
  }
  return byKey;
}
