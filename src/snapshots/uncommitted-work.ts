// The uncommitted work in a version of a file, and whether another version still has it.
import { type Content, isExecutable, isText, linesOf } from './content.ts';

type Counts = Map<string, number>;

/** How often each line must occur (`added`: at least, `removed`: at most) in a version that has the work. */
export interface Work {
  added: Counts;
  removed: Counts;
  /** Set where the work is not a matter of lines: binary, a symlink, a deletion, a mode, lines in another order. */
  whole?: Content;
}

/** Git may convert line ends between the disk and a commit. */
const bareLines = (content: Content): string[] => linesOf(content).map((line) => line.replace(/\r?\n$/, ''));

const counted = new WeakMap<Content, Counts>();

function countsOf(content: Content): Counts {
  let counts = counted.get(content);
  if (counts) return counts;
  counted.set(content, (counts = new Map()));
  for (const line of isText(content) ? bareLines(content) : []) counts.set(line, (counts.get(line) ?? 0) + 1);
  return counts;
}

function isAlike(a: Content, b: Content): boolean {
  if (a.kind !== b.kind || isExecutable(a) !== isExecutable(b)) return false;
  return a.bytes.equals(b.bytes) || (isText(a) && bareLines(a).join('\n') === bareLines(b).join('\n'));
}

export function workOf(version: Content, base: Content): Work {
  const [now, before] = [countsOf(version), isText(version) ? countsOf(base) : new Map<string, number>()];
  const added = new Map([...now].filter(([line, count]) => count > (before.get(line) ?? 0)));
  const fewer = [...before].filter(([line, count]) => count > (now.get(line) ?? 0));
  const removed = new Map(fewer.map(([line]) => [line, now.get(line) ?? 0]));
  const isWhole = added.size + removed.size === 0 && !isAlike(version, base);
  return { added, removed, whole: isWhole ? version : undefined };
}

export const isNothing = ({ added, removed, whole }: Work): boolean => added.size + removed.size === 0 && !whole;

/** The part of the work that `content` does not have. */
export function missingFrom(content: Content, { added, removed, whole }: Work): Work {
  const counts = countsOf(content);
  return {
    added: new Map([...added].filter(([line, least]) => (counts.get(line) ?? 0) < least)),
    removed: new Map([...removed].filter(([line, most]) => !isText(content) || (counts.get(line) ?? 0) > most)),
    whole: whole && !isAlike(whole, content) ? whole : undefined,
  };
}

export const has = (content: Content, work: Work): boolean => isNothing(missingFrom(content, work));

const gist = (line: string): string => line.replace(/[\s'"`;,]/g, '');

/** The part of the work that `content` does not have even in another layout, as a formatter would leave it. */
export function missingInSubstance(content: Content, work: Work): Work {
  const missing = missingFrom(content, work);
  const text = isText(content) ? gist(content.bytes.toString('latin1')) : '';
  const gists = new Set([...countsOf(content).keys()].map(gist));
  const isThere = (line: string): boolean => gists.has(line) || (text.length < 200_000 && text.includes(line));
  return { ...missing, added: new Map([...missing.added].filter(([line]) => !isThere(gist(line)))) };
}

/** Whether two versions have no line in common that says anything. */
export const areStrangers = (a: Content, b: Content): boolean =>
  [...countsOf(a).keys()].every((line) => !/[^\W_]/.test(line) || !countsOf(b).has(line));
