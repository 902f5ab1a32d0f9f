import { diff3Merge, diffIndices } from 'node-diff3';
import { type Content, isExecutable, isSame, isText, linesOf } from './content.ts';

type Conflict = { a: string[]; o: string[]; b: string[] };

function contains(whole: string[], part: string[]): boolean {
  let found = 0;
  for (const line of whole) if (line === part[found]) found += 1;
  return found === part.length;
}

/** Git calls changes to neighbouring lines a conflict. Two sessions often make them, and both can stand. */
function sideBySide({ a, o, b }: Conflict): string[] | undefined {
  if (o.length === 0) return contains(b, a) ? b : contains(a, b) ? a : undefined;
  const hunks = [...diffIndices(o, a), ...diffIndices(o, b)]
    .map(({ buffer1: [start, length], buffer2Content: lines }) => ({ start, end: start + length, lines }))
    .sort((one, other) => one.start - other.start || one.end - other.end);
  const merged: string[][] = [];
  let last: (typeof hunks)[number] | undefined;
  for (const hunk of hunks) {
    if (JSON.stringify(hunk) === JSON.stringify(last)) continue;
    if (last && (hunk.start < last.end || hunk.end === last.start)) return undefined;
    merged.push(o.slice(last?.end ?? 0, hunk.start), hunk.lines);
    last = hunk;
  }
  return [...merged, o.slice(last?.end ?? 0)].flat();
}

/** A commit has plain line ends where git converts them for the disk. */
function withEndsOf(model: string[], lines: string[]): string[] {
  const isConverted = model[0]?.endsWith('\r\n') && !lines[0]?.endsWith('\r\n');
  return isConverted ? lines.map((line) => line.replace(/\r?\n$/, '\r\n')) : lines;
}

/** Both sides' changes to `base`, or why they cannot be had together. */
export function mergeContents(base: Content, saved: Content, current: Content): Content | { obstacle: string } {
  if (isSame(base, current) || current.kind === 'absent') return saved;
  if (saved.kind === 'absent') return { obstacle: 'the saved version is a deletion' };
  if (!isText(saved) || !isText(current)) return { obstacle: 'only text can be merged' };
  const [ours, theirs] = [linesOf(saved), linesOf(current)];
  const merged: string[][] = [];
  const original = withEndsOf(ours, isText(base) ? linesOf(base) : []);
  for (const { ok, conflict } of diff3Merge(ours, original, theirs, { excludeFalseConflicts: true })) {
    const lines = conflict ? sideBySide(conflict) : ok;
    if (!lines) return { obstacle: `both changed it at line ${(conflict?.bIndex ?? 0) + 1}` };
    merged.push(lines);
  }
  // A side's last line may lack its line end, and be last no longer.
  const text = merged
    .flat()
    .map((line, index, all) => (index < all.length - 1 && !line.endsWith('\n') ? `${line}\n` : line));
  const mode = isExecutable(base) === isExecutable(current) ? saved.mode : current.mode;
  return { kind: 'file', mode, bytes: Buffer.from(text.join(''), 'latin1') };
}
