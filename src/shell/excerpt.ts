import type { LineRange } from '../model/activity.ts';

/** Text from a file, on its way through a command. */
export interface Excerpt {
  path: string;
  /** Empty where nobody can tell which lines they are. */
  lines: LineRange[];
  /**
   * What the programs on the way did to it. `rearranged` text is all there, but not line for line. Of `filtered` text,
   * a program has kept whatever it was asked for: that is a deliberate edit if it is written back, but shows nothing.
   */
  form: 'plain' | 'rearranged' | 'filtered';
}

/** What a program prints, given the text that it reads. */
export type Selection = (input: Excerpt[]) => Excerpt[];

export const wholeFile = (path: string): Excerpt => ({ path, lines: [{ from: 1, to: -1 }], form: 'plain' });

export const unchanged: Selection = (input) => input;

export const filtered: Selection = (input) => input.map((excerpt) => ({ ...excerpt, form: 'filtered' }));

export const rearranged: Selection = (input) =>
  input.map((excerpt) => (excerpt.form === 'plain' ? { ...excerpt, form: 'rearranged' } : excerpt));

/** The lines of the file that `inner` takes out of `outer`, if that can be told without knowing the file's length. */
function rangeWithin(outer: LineRange, inner: LineRange): LineRange[] {
  if (outer.from === 1 && outer.to === -1) return [inner];
  if (outer.from < 0 || outer.to < -1) return [];
  const end = outer.to === -1 ? Infinity : outer.to;
  const position = (line: number): number =>
    line > 0 ? outer.from + line - 1 : end === Infinity ? line : end + line + 1;
  const from = position(inner.from);
  return [
    { from: from < 0 && end === Infinity ? from : Math.max(from, outer.from), to: Math.min(position(inner.to), end) },
  ];
}

/** Takes lines by their position, as `head` does. */
export const atPositions =
  (ranges: LineRange[]): Selection =>
  (input) =>
    input.map((excerpt) => {
      const [outer, ...others] = excerpt.lines;
      const isCountable = outer && others.length === 0 && input.length === 1 && excerpt.form === 'plain';
      return { ...excerpt, lines: isCountable ? ranges.flatMap((range) => rangeWithin(outer, range)) : [] };
    });

/** Whether the ranges hold every line of a file, however long it is. */
export function coverEverything(ranges: LineRange[]): boolean {
  let next = 1;
  for (const { from, to } of ranges.filter((range) => range.from > 0).sort((a, b) => a.from - b.from)) {
    if (from > next) return false;
    if (to === -1) return true;
    next = Math.max(next, to + 1);
  }
  return false;
}

export const linesOf = (excerpts: Excerpt[], path: string): LineRange[] =>
  excerpts.flatMap((excerpt) => (excerpt.path === path ? excerpt.lines : []));
