import type { Change } from '../../model/change.ts';
import { extended } from '../../model/objects.ts';
import type { Mark, Strand, Weave } from '../../model/weave.ts';
import type { Alignment } from './align.ts';
import { isStandIn, isTrivial, sameLines } from './lines.ts';
import { sameOwners } from './marks.ts';

export const weaveOf = (lines: string[]): Weave => lines.map((text) => ({ text }));
export const isOnDisk = ({ removed, replacedBy }: Strand): boolean => !removed && !replacedBy;
export const present = (weave: Weave): Strand[] => weave.filter(isOnDisk);
export const textsOf = (strands: Strand[]): string[] => strands.map(({ text }) => text);
export const isOwned = (strand: Strand): strand is Strand & { mark: Mark } => Boolean(strand.mark?.owners.length);
export const isSomebodys = (strand: Strand): strand is Strand & { mark: Mark } =>
  isOwned(strand) || Boolean(strand.mark?.byPerson);

/** What lies between two matched lines: the old strands there, and the new lines. */
export interface Gap {
  strands: Strand[];
  texts: string[];
  /** The match that ends it. The last gap has none. */
  next?: { strand: Strand; text: string };
}

/** @param alignment has an entry for each of `strands` */
export function gapsOf(strands: Strand[], texts: string[], alignment: Alignment): Gap[] {
  const gaps: Gap[] = [];
  let [from, to] = [0, 0];
  strands.forEach((strand, index) => {
    const match = alignment[index];
    if (match === undefined) return;
    const next = { strand, text: texts[match] ?? '' };
    gaps.push({ strands: strands.slice(from, index), texts: texts.slice(to, match), next });
    [from, to] = [index + 1, match + 1];
  });
  return [...gaps, { strands: strands.slice(from), texts: texts.slice(to) }];
}

/** Widens an alignment of the lines on disk to the whole weave. */
export function acrossWeave(weave: Weave, alignment: Alignment): Alignment {
  let index = 0;
  return weave.map((strand) => (isOnDisk(strand) ? alignment[index++] : undefined));
}

/** A peer may have written between a removal and its replacement. When nobody's line undoes the removal, they meet again. */
function withRemovalsBeforeReturn(block: Strand[]): Strand[] {
  const removals = new Map(block.map(({ text, removed }, index) => [removed ? text : undefined, index]));
  const back = block.findIndex(
    (strand, index) =>
      isOnDisk(strand) && !isOwned(strand) && !isTrivial(strand.text) && (removals.get(strand.text) ?? index) < index,
  );
  if (back < 0) return block;
  const from = removals.get(block[back]?.text) ?? back;
  const between = block.slice(from, back);
  const [undone = [], ...later] = between.filter(({ removed }) => removed);
  const kept = between.filter(({ removed }) => !removed);
  return block.slice(0, from).concat(kept, undone, block.slice(back, back + 1), later, block.slice(back + 1));
}

function tidyBlock(block: Strand[]): Strand[] {
  const added = textsOf(present(block));
  if (sameLines(added, textsOf(block.filter(({ removed }) => removed)))) return weaveOf(added);
  const tidied: Strand[] = [];
  for (const strand of withRemovalsBeforeReturn(block)) {
    const last = tidied.at(-1);
    const undoes = last?.removed && isOnDisk(strand) && last.text === strand.text;
    if (undoes && (!isTrivial(strand.text) || sameOwners(last.mark, strand.mark)))
      tidied.splice(-1, 1, { text: last.text });
    else tidied.push(strand);
  }
  return tidied;
}

/** Lines that were removed and put back as they were are no change. */
export function tidy(weave: Weave): Weave {
  const tidied: Weave = [];
  let block: Strand[] = [];
  for (const strand of [...weave, undefined]) {
    if (strand?.mark) {
      block.push(strand);
      continue;
    }
    if (block.length > 0) for (const kept of tidyBlock(block)) tidied.push(kept);
    block = [];
    if (strand) tidied.push(strand);
  }
  return tidied;
}

/**
 * @param weave has no replaced lines
 * @param only limits the answer to these strands
 */
export function changesOf(path: string, weave: Weave, only?: Set<Strand>): Change[] {
  const changes: Change[] = [];
  let [inHead, onDisk] = [0, 0];
  for (const strand of weave) {
    const { text, mark, removed } = strand;
    if (!removed) onDisk++;
    if (removed || !mark) inHead++;
    if (!mark || only?.has(strand) === false) continue;
    if (isStandIn(text)) changes.push(wholeFile(path, mark));
    else changes.push(changeAt(path, mark, removed ? 'removed' : 'added', removed ? inHead : onDisk, text));
  }
  // A binary file's old and new stand-ins are one change.
  return changes.filter(({ kind }, index) => kind !== 'file' || changes[index + 1]?.kind !== 'file');
}

const changeAt = (path: string, mark: Mark, kind: Change['kind'], line: number, text: string): Change =>
  extended(mark, { at: mark.personAt ?? mark.at, path, kind, line, text });

export const wholeFile = (path: string, mark: Mark): Change => changeAt(path, mark, 'file', 0, '');
