// Adds edits to, or takes them out of, a version of the file that is neither HEAD's nor the disk's: the index's or
// another branch's. That version may hold some of the edits already, and changes of its own.
import { isTrivial, linesOfBytes, sameLines } from '../../ownership/weave/lines.ts';
import { type Content, isSame } from '../../snapshots/content.ts';
import { mergeContents } from '../../snapshots/merge.ts';
import { compose, type Versions } from './compose.ts';
import { type Edit, editsOf, isIn, type Line } from './edits.ts';
import { isOpaque } from './entangle.ts';

export const textsIn = ({ kind, bytes }: Content): string[] => linesOfBytes(kind === 'absent' ? undefined : bytes);

/** Both sides' changes to `base`. Undefined if they conflict. */
export function merge(base: Content, ours: Content, theirs: Content): Content | undefined {
  if (isSame(ours, theirs) || isSame(base, theirs)) return ours;
  if (isSame(base, ours)) return theirs;
  if (theirs.kind === 'absent') return undefined;
  const merged = mergeContents(base, ours, theirs);
  return 'obstacle' in merged ? undefined : merged;
}

type Counts = Map<string, number>;

function count(counts: Counts, text: string, by: number): void {
  counts.set(text, (counts.get(text) ?? 0) + by);
}

/** The edits that a version holds. It takes them off the version, newest first, by counting each line's copies. */
function editsHeldBy(texts: string[], lines: Line[]): Set<Edit> {
  const beyondHead: Counts = new Map();
  for (const text of texts) count(beyondHead, text, 1);
  for (const { text, inHead } of lines) if (inHead) count(beyondHead, text, -1);
  const held = new Set<Edit>();
  const own = new Set(lines);
  for (const edit of editsOf(lines).sort((a, b) => b.mark.at - a.mark.at)) {
    const changed = edit.lines.filter((line) => own.has(line));
    const effect: Counts = new Map();
    for (const { text, addedBy } of changed) count(effect, text, addedBy === edit ? 1 : -1);
    const signs = [...effect].filter(([, by]) => by !== 0);
    const telling = signs.some(([text]) => !isTrivial(text)) ? signs.filter(([text]) => !isTrivial(text)) : signs;
    const wasInHead = new Set(changed.filter(({ inHead }) => inHead).map(({ text }) => text));
    const shows = ([text, by]: [string, number]): boolean =>
      by > 0 ? (beyondHead.get(text) ?? 0) >= by : (beyondHead.get(text) ?? 0) <= (wasInHead.has(text) ? -1 : 0);
    if (telling.length === 0 || !telling.every(shows)) continue;
    held.add(edit);
    for (const [text, by] of signs) count(beyondHead, text, -by);
  }
  return held;
}

export interface EditChanges {
  add?: Set<Edit>;
  remove?: Set<Edit>;
}

/** Undefined if the version's own changes conflict with that. */
export function transplant(
  file: Versions,
  onto: Content,
  { add = new Set(), remove }: EditChanges,
): Content | undefined {
  const texts = textsIn(onto);
  const held = editsHeldBy(texts, file.lines);
  const wanted = new Set([...held, ...add].filter((edit) => !remove?.has(edit)));
  const isNoChange = editsOf(file.lines).every((edit) => held.has(edit) === wanted.has(edit));
  if (isNoChange) return onto;
  const heldTexts = file.lines.filter((line) => isIn(line, held)).map(({ text }) => text);
  if (sameLines(heldTexts, texts)) return compose(file, wanted, 'head');
  const base = file.lines.some(isOpaque) ? file.head : compose(file, held, 'head');
  return merge(base, compose(file, wanted, 'head'), onto);
}
