// Which new line took the place of which old one, where they are not the same line.
import type { Strand } from '../../model/weave.ts';
import { isTrivial, similarity, squash } from './lines.ts';
import { isOwned } from './weave.ts';

const SIMILAR = 0.6;
/** How far ahead a line's successor is looked for. */
const REACH = 40;

export interface Pair {
  /** An index into the old lines. It never falls from one new line to the next. */
  old: number;
  /** `wrapped`: the same text, broken into other lines. `position`: nothing but the place is in common. */
  by: 'wrapped' | 'similarity' | 'position';
}

const unwrapped = (text: string): string => squash(text).replace(/[,;(){}[\]]/g, '');

function pairWrapped(olds: Strand[], news: string[]): Pair[] | undefined {
  const oldParts = olds.map(({ text }) => unwrapped(text));
  const newParts = news.map(unwrapped);
  if (oldParts.join('') !== newParts.join('') || oldParts.join('') === '') return undefined;
  let [old, oldEnd, newEnd] = [0, oldParts[0]?.length ?? 0, 0];
  return newParts.map(({ length }) => {
    while (length > 0 && oldEnd <= newEnd) oldEnd += oldParts[++old]?.length ?? Infinity;
    let source = old;
    // Of several lines joined into one, an owned one speaks for all.
    for (newEnd += length; oldEnd < newEnd; oldEnd += oldParts[++old]?.length ?? Infinity) {
      if (isOwned(olds[old + 1] ?? { text: '' })) source = old + 1;
    }
    return { old: source, by: 'wrapped' };
  });
}

function pairSimilar(olds: Strand[], news: string[]): (Pair | undefined)[] {
  const pairs: (Pair | undefined)[] = news.map(() => undefined);
  let next = 0;
  olds.forEach(({ text }, old) => {
    if (isTrivial(text)) return;
    const scores = news.slice(next, next + REACH).map((candidate) => similarity(text, candidate));
    const best = Math.max(...scores);
    const index = next + scores.indexOf(best);
    const rivals = olds.slice(old + 1, old + REACH);
    if (best < SIMILAR || rivals.some((rival) => similarity(rival.text, news[index] ?? '') > best)) return;
    pairs[index] = { old, by: 'similarity' };
    next = index + 1;
  });
  return pairs;
}

/** One entry for each new line. */
export function pairLines(olds: Strand[], news: string[]): (Pair | undefined)[] {
  if (olds.length === 0 || news.length === 0) return news.map(() => undefined);
  const pairs = pairWrapped(olds, news) ?? pairSimilar(olds, news);
  const isInPlace = olds.length === news.length && pairs.every((pair, index) => !pair || pair.old === index);
  return isInPlace ? pairs.map((pair, old) => pair ?? { old, by: 'position' }) : pairs;
}
