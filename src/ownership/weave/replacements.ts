// Finds where a tool call's replacement lands in a file.
import type { Replacement } from '../../model/activity.ts';
import { align, type Alignment } from './align.ts';
import { isStandIn, linesOfText, squash } from './lines.ts';

interface Span {
  start: number;
  end: number;
}

const joined = (lines: string[]): string =>
  lines.length === 0 || isStandIn(lines[0] ?? '') ? '' : `${lines.join('\n')}\n`;
const withoutReturns = (text: string): string => text.replaceAll('\r\n', '\n');

function occurrences(text: string, part: string): Span[] {
  const spans: Span[] = [];
  for (let start = text.indexOf(part); start >= 0; start = text.indexOf(part, start + part.length)) {
    spans.push({ start, end: start + part.length });
  }
  return spans;
}

/** Exact matches, else those that a formatter has been over. */
function findSpans(text: string, part: string): Span[] {
  const exact = part === '' ? [] : occurrences(text, part);
  if (exact.length > 0 || squash(part) === '') return exact;
  const loose = occurrences(squash(text), squash(part));
  if (loose.length === 0) return [];
  const offsets = [...text.matchAll(/\S/g)].map(({ index }) => index);
  return loose.map(({ start, end }) => {
    const [from, to] = [offsets[start] ?? 0, (offsets[end - 1] ?? 0) + 1];
    const indent = /^\s/.test(part) ? (/[ \t]*$/.exec(text.slice(Math.max(0, from - 200), from))?.[0].length ?? 0) : 0;
    return { start: from - indent, end: to + (part.endsWith('\n') && text[to] === '\n' ? 1 : 0) };
  });
}

function lineAt(text: string, offset: number): number {
  let line = 0;
  for (let at = text.indexOf('\n'); at >= 0 && at < offset; at = text.indexOf('\n', at + 1)) line++;
  return line;
}

function chooseSpans(text: string, part: string, { all, line }: Replacement): Span[] {
  const spans = findSpans(text, withoutReturns(part));
  if (all || spans.length < 2) return spans;
  if (line === undefined) return spans.slice(0, 1);
  const distance = ({ start }: Span): number => Math.abs(lineAt(text, start) + 1 - line);
  return [spans.reduce((best, span) => (distance(span) < distance(best) ? span : best))];
}

/** The ranges of lines, end excluded, that hold what the replacement wrote. */
export function findResult(lines: string[], replacement: Replacement): Span[] {
  const text = joined(lines);
  return chooseSpans(text, replacement.after, replacement).map(({ start, end }) => ({
    start: lineAt(text, start),
    end: lineAt(text, end - 1) + 1,
  }));
}

/** Whether the lines look as they would after the replacement, and not as before it. */
export function showsResult(lines: string[], { before, after }: Replacement): boolean {
  const has = (part: string): boolean => findSpans(joined(lines), withoutReturns(part)).length > 0;
  if (before.includes(after)) return !has(before);
  return has(after);
}

/** The lines after the replacement, and which are the old ones. Undefined if its old text is not there. */
export function applyReplacement(
  lines: string[],
  replacement: Replacement,
): { lines: string[]; alignment: Alignment } | undefined {
  const text = joined(lines);
  const insertAt = joined(lines.slice(0, replacement.line === undefined ? undefined : replacement.line - 1)).length;
  const spans =
    replacement.before === ''
      ? [{ start: insertAt, end: insertAt }]
      : chooseSpans(text, replacement.before, replacement);
  const [first, last] = [spans[0], spans.at(-1)];
  if (!first || !last) return undefined;
  const kept = spans.map(({ start }, index) => text.slice(spans[index - 1]?.end ?? 0, start));
  const result = linesOfText([...kept, text.slice(last.end)].join(withoutReturns(replacement.after)));
  // Lines outside the replaced text are themselves, however much they resemble the new ones.
  const above = lineAt(text, first.start);
  const untouched = text === '' ? 0 : lines.length - lineAt(text, last.end) - 1;
  const below = Math.max(0, Math.min(untouched, result.length - above));
  const inside = align(lines.slice(above, lines.length - below), result.slice(above, result.length - below));
  const alignment = lines.map((_, index) => {
    if (index < above) return index;
    if (index >= lines.length - below) return index + result.length - lines.length;
    const match = inside[index - above];
    return match === undefined ? undefined : match + above;
  });
  return { lines: result, alignment };
}
