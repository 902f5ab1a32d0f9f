// The one step of ownership: a file goes from one version to the next, and somebody did it.
import type { Mark, Strand, Weave } from '../../model/weave.ts';
import { align, type Alignment, alignStrands } from './align.ts';
import { isTrivial, lineKey } from './lines.ts';
import { isLaterEdit, sameOwners, share } from './marks.ts';
import { type NewLine, NewLines } from './new-lines.ts';
import { pruneReplaced, withoutReplaced } from './replaced.ts';
import { acrossWeave, type Gap, gapsOf, isOnDisk, isOwned, present, tidy } from './weave.ts';
import type { Writer } from './writer.ts';

export interface Rewritten {
  weave: Weave;
  /** The old weave's changes that are no longer there. */
  gone: Set<Strand>;
  /** Those of them that live on in a rewritten line. */
  superseded: Set<Strand>;
}

/** How far below a removed line its replacement is looked for. */
const LONGEST_REMOVAL = 50;
/** A write that replaces more of its session's own lines than this starts afresh, and their texts are not kept. */
const MOST_REPLACED = 200;

/** Whether a line gained a comma for new lines below it, or lost one with them. No formatter does that. */
function changesList(old: string, text: string, below: Gap | undefined): boolean {
  const [had, has] = [old, text].map((line) => line.trimEnd().endsWith(','));
  if (had === has || !below) return false;
  const growth = below.texts.length - present(below.strands).length;
  return has ? growth > 0 : growth < 0;
}

/** Whether a removal was made by the edit that wrote a line, which may have been shared since. */
const wentWith = ({ mark }: Strand, line: Mark): boolean =>
  mark?.edit === line.edit || (mark !== undefined && mark.owners.length > 1 && mark.owners[0] === line.writer);

/** For an old line, the new one in its place. */
type Successors = Map<Strand | undefined, NewLine>;

class Rewriting {
  private readonly weave: Weave = [];
  private readonly gone = new Set<Strand>();
  private readonly newLines: NewLines;
  /** The old line behind each replaced line that this write leaves. */
  private readonly replaced = new Map<Strand, Strand>();
  /** The edit and the text of each line that was put back. */
  private readonly putBack = new Set<string>();

  constructor(
    private readonly writer: Writer,
    private readonly gaps: Gap[],
  ) {
    const displaced = gaps.flatMap(({ strands }) => present(strands));
    this.newLines = new NewLines(writer, displaced);
  }

  run(): Rewritten {
    this.gaps.forEach((gap, index) => {
      if (gap.strands.length + gap.texts.length > 0) this.fill(gap);
      if (gap.next) this.keep(gap.next.strand, gap.next.text, this.gaps[index + 1]);
    });
    const { moved, superseded } = this.newLines;
    for (const strand of moved) this.gone.delete(strand);
    const isOnDiskAfterAll = (strand: Strand): boolean =>
      moved.has(this.replaced.get(strand) ?? strand) || this.putBack.has(identityOf(strand));
    const weave = this.weave.filter((strand) => !strand.replacedBy || !isOnDiskAfterAll(strand));
    return { weave: pruneReplaced(tidy(weave)), gone: this.gone, superseded };
  }

  /** The same line, but for what a formatter might change. */
  private keep(strand: Strand, text: string, below: Gap | undefined): void {
    if (strand.text === text) return void this.weave.push(strand);
    const isEdit = changesList(strand.text, text, below);
    if (strand.mark && !isEdit) return void this.weave.push({ ...strand, text });
    // A comma is written by whoever writes the line after it.
    const cause = isEdit ? below?.texts[0] : undefined;
    const own = cause ? this.writer.markFor({ text: cause }) : this.writer.markFor({ text }, strand.text);
    if (!strand.mark) {
      const mark: Mark = isEdit ? own : { ...own, cosmetic: true };
      return void this.weave.push({ text: strand.text, mark, removed: true }, { text, mark });
    }
    const former = this.writer.formerMark?.({ text });
    if (former) this.putBack.add(identityOf({ text, mark: former }));
    else if (isLaterEdit(strand.mark, own)) {
      this.weave.push({ ...strand, replacedBy: own });
      this.gone.add(strand);
      this.newLines.superseded.add(strand);
    }
    this.weave.push({ text, mark: former ?? (this.gone.has(strand) ? share(strand.mark, own) : strand.mark) });
  }

  /** New lines that equal removed ones undo the removal. What is left over is replaced. */
  private fill(gap: Gap): void {
    const strands = withoutReplaced(gap.strands);
    const removedTexts = strands.map(({ text, removed }) => (removed ? text : '\0on disk'));
    const undone = align(removedTexts, gap.texts, (text) => text);
    const found = strands.filter((_, index) => undone[index] !== undefined);
    const isChance = found.length < gap.texts.length && found.every(({ text }) => isTrivial(text));
    if (found.length === 0 || isChance) return this.replace(gap, true);
    // With HEAD's lines back in this place, the edit that removed them cannot be put together again.
    for (const part of gapsOf(strands, gap.texts, undone)) {
      this.replace(part, false);
      if (!part.next) continue;
      this.gone.add(part.next.strand);
      this.weave.push({ text: part.next.text });
    }
  }

  private replace({ strands, texts }: Gap, keepsReplaced: boolean): void {
    const olds = present(strands);
    const lines = this.newLines.inPlaceOf(olds, texts, this.weave.findLast(isOnDisk));
    // A new line goes after the old one that it replaces, so that leaving out either author keeps the order.
    const following: Strand[][] = olds.map(() => []);
    const successors: Successors = new Map();
    let place = lines.find(({ pair }) => pair)?.pair?.old ?? olds.length - 1;
    for (const line of lines) {
      place = line.pair?.old ?? place;
      following[place]?.push(line.strand);
      if (line.pair) successors.set(olds[place], line);
      if (line.how === 'put-back') this.putBack.add(identityOf(line.strand));
    }
    const wrapped = lines.filter(({ pair }) => pair?.by === 'wrapped').map(({ strand }) => strand);
    const replaced = keepsReplaced && wrapped.length === 0 ? this.replacedAmong(olds, lines, successors) : undefined;
    const returned = lines.filter(({ how }) => how === 'put-back').map(({ strand }) => strand.mark);
    let old = 0;
    strands.forEach((strand, index) => {
      if (strand.replacedBy) return void this.weave.push(strand);
      if (strand.removed) {
        const replacement = strands.slice(index + 1, index + LONGEST_REMOVAL).find(isOnDisk);
        const mark =
          returned.find((back) => wentWith(strand, back)) ??
          this.passOn(strand, replacement, successors.get(replacement) ?? lines[0], replaced);
        return void this.weave.push(mark ? { ...strand, mark } : strand);
      }
      if (!strand.mark) this.remove(strand, successors.get(strand), wrapped);
      else if (wrapped.length === 0) this.gone.add(strand);
      const kept = replaced?.get(strand);
      if (kept) this.weave.push(kept);
      for (const next of following[old++] ?? []) this.weave.push(next);
    });
    if (olds.length === 0) for (const { strand } of lines) this.weave.push(strand);
  }

  /** Takes out a committed line. */
  private remove({ text }: Strand, successor: NewLine | undefined, wrapped: Strand[]): void {
    const removal: Strand = { text, removed: true };
    const rewrapped = wrapped.length > 0 ? (successor?.strand ?? wrapped.find(isOwned) ?? wrapped[0]) : undefined;
    const mark =
      rewrapped?.mark ?? this.writer.formerMark?.(removal) ?? this.writer.markFor(removal, successor?.strand.text);
    this.weave.push({ ...removal, mark });
  }

  /** The replaced line that each old line leaves behind, if it was changed on purpose and not just written over. */
  private replacedAmong(olds: Strand[], lines: NewLine[], successors: Successors): Map<Strand, Strand> {
    const replaced = new Map<Strand, Strand>();
    const isShared = lines.some(({ how, strand }) => how === 'written' && strand.mark.owners.length > 1);
    for (const old of olds) {
      const successor = successors.get(old);
      if (!old.mark || (successor ? successor.how !== 'written' : this.newLines.superseded.has(old))) continue;
      const replacedBy = successor
        ? this.writer.markFor({ text: successor.strand.text }, old.text)
        : this.writer.markFor({ text: old.text, removed: true });
      const isOwnRevision = old.mark.writer === replacedBy.writer && olds.length <= MOST_REPLACED;
      if (!isLaterEdit(old.mark, replacedBy) || !(this.writer.targeted || isShared || isOwnRevision)) continue;
      const line = { ...old, replacedBy };
      replaced.set(old, line);
      this.replaced.set(line, old);
    }
    return replaced;
  }

  /** A removal goes with the line that replaced it: when that is rewritten, the removal is shared too. */
  private passOn(
    { mark }: Strand,
    replacement: Strand | undefined,
    successor: NewLine | undefined,
    replaced: Map<Strand, Strand> | undefined,
  ): Mark | undefined {
    if (!mark || !replacement || !sameOwners(replacement.mark, mark)) return undefined;
    if (successor && successor.how !== 'written') return undefined;
    const later = successor?.strand.mark ?? this.writer.markFor({ text: replacement.text, removed: true });
    const shared = { ...share(mark, later), inCopy: mark.inCopy };
    // While the earlier edit can still be committed as it was written, the removal stays a part of it.
    return replaced?.has(replacement) ? { ...shared, edit: mark.edit, writer: mark.writer } : shared;
  }
}

const identityOf = ({ text, mark }: Strand): string => `${mark?.edit} ${lineKey(text)}`;

/** @param alignment of the lines on disk to `texts`, where the writer's own record gives it */
export function rewrite(weave: Weave, texts: string[], writer: Writer, alignment?: Alignment): Rewritten {
  const matches = acrossWeave(weave, alignment ?? alignStrands(present(weave), texts));
  return new Rewriting(writer, gapsOf(weave, texts, matches)).run();
}
