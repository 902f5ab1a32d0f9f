// Which new line took the place of which old one, where they are not the same line.
import type { Strand } from '../../model/weave.ts';
import { isTrivial, similarity, squash, wordsOf } from './lines.ts';
import { isOwned } from './weave.ts';

const SIMILAR = 0.6;
/** As alike as `color: navy;` and `color: teal;`, or a little less. */
const LOOSELY_SIMILAR = 0.4;
/** How far ahead a line's successor is looked for. */
const REACH = 40;
/** How many of the next lines may have a better claim to an old one. */
const MOST_RIVALS = 8;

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

const punctuationOf = (text: string): string => squash(text).replace(/[\p{L}\p{N}_]+/gu, '_');

/** What a line gives a value to, as in `const title =` or `"title":`. */
const subjectOf = (text: string): string | undefined => /^[^=:]+[=:]/.exec(squash(text))?.[0];

/** Whether one line could be the other with a value changed. */
const resembles = (one: string, other: string): boolean =>
  similarity(one, other) >= LOOSELY_SIMILAR ||
  (subjectOf(one) !== undefined && subjectOf(one) === subjectOf(other)) ||
  (punctuationOf(one) === punctuationOf(other) && punctuationOf(one) !== '_');

/** Whether every word of `part` is in `whole`, as when a line was split or joined. */
function isPartOf(part: string, whole: string): boolean {
  const words = new Set(wordsOf(whole.toLowerCase()));
  return !isTrivial(part) && wordsOf(part.toLowerCase()).every((word) => words.has(word));
}

/** How many letters two lines have in common, in whole words. A name counts for more than `let`. */
function lettersShared(one: string, other: string): number {
  const words = new Set(wordsOf(other));
  return wordsOf(one)
    .filter((word) => words.has(word))
    .join('').length;
}

function nearestOrigins(olds: Strand[], news: string[], pairs: (Pair | undefined)[]): (Strand | undefined)[] {
  const paired = new Set(pairs.map((pair) => (pair?.by === 'position' ? undefined : pair && olds[pair.old])));
  let from = 0;
  return news.map((text, index) => {
    const pair = pairs[index];
    from = pair?.old ?? from;
    if (pair && (pair.by !== 'position' || resembles(olds[from]?.text ?? '', text))) return olds[from];
    if (isTrivial(text)) return undefined;
    const near = olds.slice(from, from + REACH);
    const rivals = news.slice(index + 1, index + 1 + MOST_RIVALS).filter((_, step) => !pairs[index + 1 + step]);
    const isBest = (old: Strand): boolean =>
      rivals.every((rival) => lettersShared(old.text, rival) <= lettersShared(old.text, text));
    const origin =
      near.find((old) => isPartOf(text, old.text)) ??
      near.find((old) => !paired.has(old) && (isPartOf(old.text, text) || resembles(old.text, text)) && isBest(old));
    paired.add(origin);
    if (origin) from += near.indexOf(origin);
    return origin;
  });
}

/** For each new line, the old line from which a touch-up could have made it. It accepts more than `pairs` did. */
export function pairLoosely(olds: Strand[], news: string[], pairs: (Pair | undefined)[]): (Strand | undefined)[] {
  const nearest = nearestOrigins(olds, news, pairs);
  const pieces = new Map<Strand | undefined, string>();
  const addPiece = (origin: Strand, text: string): unknown => pieces.set(origin, `${pieces.get(origin) ?? ''} ${text}`);
  nearest.forEach((origin, index) => origin && addPiece(origin, news[index] ?? ''));
  // A piece of a split line may have been changed too. It has words of that line which the other pieces lack.
  const completes = (origin: Strand | undefined, text: string): boolean =>
    wordsOf(text).some((word) => origin && isPartOf(word, origin.text) && !isPartOf(word, pieces.get(origin) ?? ''));
  const origins = news.map((text, index) => {
    const origin = nearest[index] ?? [nearest[index + 1], nearest[index - 1]].find((one) => completes(one, text));
    if (origin && !nearest[index]) addPiece(origin, text);
    return origin;
  });
  // A digit or two in common with a long line is chance.
  const isChance = ({ text }: Strand, rest: string): boolean =>
    wordsOf(rest).join('').length < 3 && wordsOf(text).length > 2;
  return origins.map((origin) => (origin && isChance(origin, pieces.get(origin) ?? '') ? undefined : origin));
}
