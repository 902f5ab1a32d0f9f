// How a seen version is written down. Thousands of lines share one mark or one command, and each is stored once.
import { flatMap } from '../model/lists.ts';
import { extended } from '../model/objects.ts';
import type { Departed, Mark, Strand } from '../model/weave.ts';
import type { SeenVersion } from './versions.ts';

/** What the lines of a run have in common: all but their text. */
type Shared<Line> = Omit<Line, 'text'>;

/** Lines in order, as runs of texts that each begin with an index into `shared`. */
interface Runs<Line> {
  shared: Shared<Line>[];
  runs: [number, ...string[]][];
}

type Packed = Omit<SeenVersion, 'weave' | 'departed'> & { weave: Runs<Strand>; departed: Runs<Departed> };

/** The first release wrote a `SeenVersion` as it is. */
export type StoredVersion = Packed | SeenVersion;

function packLines<Line extends Strand>(lines: Line[]): Runs<Line> {
  const packed: Runs<Line> = { shared: [], runs: [] };
  const indexes = new Map<string, number>();
  for (const { text, ...shared } of lines) {
    const key = shared.mark ? JSON.stringify(shared) : '';
    const index = indexes.get(key) ?? packed.shared.push(shared) - 1;
    indexes.set(key, index);
    const run = packed.runs.at(-1);
    if (run?.[0] === index) run.push(text);
    else packed.runs.push([index, text]);
  }
  return packed;
}

/** The first release did not name edits. A mark's owners and time tell them apart well enough. */
function withEdit(mark: Mark): Mark {
  const writer = mark.owners.at(-1);
  return writer === undefined ? mark : { ...mark, writer, edit: `${writer} ${mark.at}` };
}

function unpackLines<Line extends Strand>(stored: Runs<Line> | Line[]): Line[] {
  if (Array.isArray(stored)) return stored.map((line) => (line.mark ? { ...line, mark: withEdit(line.mark) } : line));
  return flatMap(stored.runs, (run) => {
    const [shared, texts] = [stored.shared[run[0]], run.slice(1)];
    // Most lines are HEAD's, and have nothing but their text.
    return texts.map((text) => (shared?.mark ? extended(shared, { text }) : { text }) as Line);
  });
}

const isLines = (stored: Runs<Strand> | Strand[] | undefined): boolean =>
  Array.isArray(stored) || (Array.isArray(stored?.shared) && Array.isArray(stored.runs));

export const pack = (seen: SeenVersion): Packed => ({
  ...seen,
  weave: packLines(seen.weave),
  departed: packLines(seen.departed),
});

/** Undefined if the record is damaged. */
export function unpack(stored: StoredVersion): SeenVersion | undefined {
  if (!isLines(stored.weave) || !isLines(stored.departed) || !Array.isArray(stored.applied)) return undefined;
  return { ...stored, weave: unpackLines(stored.weave), departed: unpackLines(stored.departed) };
}
