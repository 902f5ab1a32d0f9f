import { diffArrays } from 'diff';
import { addTo } from '../../model/lists.ts';
import type { Strand } from '../../model/weave.ts';
import { isTrivial, lineKey } from './lines.ts';

/** For each old line, the index of the new line that it became, if any. Indexes only rise. */
export type Alignment = (number | undefined)[];

/** Past this many differences a diff takes too long, and lines are matched greedily. */
const MAX_EDIT_LENGTH = 1500;

interface Keyed {
  key: string;
  index: number;
}

function matchGreedily(olds: Keyed[], news: Keyed[], alignment: Alignment): void {
  const places = new Map<string, number[]>();
  for (const { key, index } of news.toReversed()) addTo(places, key, index);
  let next = 0;
  for (const { key, index } of olds) {
    const ahead = places.get(key) ?? [];
    while ((ahead.at(-1) ?? Infinity) < next) ahead.pop();
    const place = ahead.at(-1);
    if (place === undefined || (isTrivial(key) && place > next + 1)) continue;
    alignment[index] = place;
    next = place + 1;
  }
}

/** Lines that only one side has cannot match, and leaving them out keeps the diff of a rewritten file quick. */
function matchMiddle(olds: Keyed[], news: Keyed[], alignment: Alignment): void {
  const shared = (side: Keyed[], other: Keyed[]): Keyed[] => {
    const keys = new Set(other.map(({ key }) => key));
    return side.filter(({ key }) => keys.has(key));
  };
  const left = shared(olds, news);
  const right = shared(news, olds);
  if (left.length === 0) return;
  const keys = (side: Keyed[]): string[] => side.map(({ key }) => key);
  const parts = diffArrays(keys(left), keys(right), { maxEditLength: MAX_EDIT_LENGTH });
  if (!parts) return matchGreedily(left, right, alignment);
  let [from, to] = [0, 0];
  for (const { added, removed, count } of parts) {
    if (!added && !removed) {
      left.slice(from, from + count).forEach(({ index }, step) => (alignment[index] = right[to + step]?.index));
    }
    if (!added) from += count;
    if (!removed) to += count;
  }
}

export function align(olds: string[], news: string[], keyFor: (text: string) => string = lineKey): Alignment {
  const alignment: Alignment = new Array(olds.length).fill(undefined);
  let [start, oldEnd, newEnd] = [0, olds.length, news.length];
  for (; start < oldEnd && start < newEnd && olds[start] === news[start]; start++) alignment[start] = start;
  while (oldEnd > start && newEnd > start && olds[oldEnd - 1] === news[newEnd - 1]) alignment[--oldEnd] = --newEnd;
  const middle = (texts: string[], end: number): Keyed[] =>
    texts.slice(start, end).map((text, offset) => ({ key: keyFor(text), index: start + offset }));
  matchMiddle(middle(olds, oldEnd), middle(news, newEnd), alignment);
  return alignment;
}

/**
 * Aligns lines whose authors are known. A diff cannot tell one `}` from another, so where no telling line of an
 * edit is there, its blank and punctuation-only lines are matched last: they follow their run.
 */
export function alignStrands(strands: Strand[], news: string[], keyFor?: (text: string) => string): Alignment {
  const texts = strands.map(({ text }) => text);
  const first = align(texts, news, keyFor);
  const runOf = ({ mark }: Strand): string => `${mark?.at} ${mark?.owners.join()}`;
  const isPresent = new Map<string, boolean>();
  strands.forEach((strand, index) => {
    if (!strand.mark || isTrivial(strand.text)) return;
    isPresent.set(runOf(strand), isPresent.get(runOf(strand)) || first[index] !== undefined);
  });
  const isStray = (strand: Strand): boolean => strand.mark !== undefined && !isPresent.get(runOf(strand));
  if (!strands.some((strand, index) => first[index] !== undefined && isStray(strand))) return first;
  const withoutStrays = strands.map((strand) => (isStray(strand) ? '\0stray' : strand.text));
  const second = align(withoutStrays, news, keyFor);
  const matched = (alignment: Alignment): number => alignment.filter((index) => index !== undefined).length;
  return matched(second) >= matched(first) ? second : first;
}
