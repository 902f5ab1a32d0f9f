// How much of a file, or of a command's output, an agent really showed to its model.
import type { LineRange } from '../../model/activity.ts';
import type { Findings } from '../events.ts';
import { numberOf } from './fields.ts';

/** Models often send a number as text, and the agents accept that. */
const lineOf = (value: unknown): number | undefined =>
  numberOf(typeof value === 'string' && value ? Number(value) : value);

/** From the first line to the last, counted from 1. Undefined stands for the whole file. */
export function linesBetween(first: unknown, last: unknown): LineRange[] | undefined {
  const [from, to] = [lineOf(first) || 1, lineOf(last) || -1];
  return from === 1 && to === -1 ? undefined : [{ from, to }];
}

/** `count` lines from the first, which is counted from 1. */
export function linesFrom(first: unknown, count: unknown): LineRange[] | undefined {
  const [from, length] = [lineOf(first) || 1, lineOf(count)];
  return linesBetween(from, length && from + length - 1);
}

/** `count` lines, after skipping some. */
export const linesAfter = (skipped: unknown, count: unknown): LineRange[] | undefined =>
  linesFrom((lineOf(skipped) ?? 0) + 1, count);

/** From a `[first, last]` argument. */
export const linesIn = (range: unknown): LineRange[] | undefined =>
  Array.isArray(range) ? linesBetween(range[0], range[1]) : undefined;

/** `notice` matches what an agent adds to a result that it has cut. Its groups, if any, are the first and last line shown. */
export function cutBy(notice: RegExp, result: string): Findings {
  const found = notice.exec(result);
  if (!found) return {};
  const [, first, last] = found;
  return { isCutShort: true, shown: last ? linesBetween(first, last) : [] };
}
