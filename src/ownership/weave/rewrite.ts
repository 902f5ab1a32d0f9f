// The one step of ownership: a file goes from one version to the next, and somebody did it.
import type { Evidence } from '../../model/change.ts';
import { addTo } from '../../model/lists.ts';
import type { Mark, Strand, Weave } from '../../model/weave.ts';
import { align, type Alignment, alignStrands } from './align.ts';
import { isTrivial, lineKey } from './lines.ts';
import { type Pair, pairLines } from './pairing.ts';
import { acrossWeave, type Gap, gapsOf, isOwned, present, sameOwners, tidy } from './weave.ts';

export interface Writer {
  /** Whose a new change is. `counterpart` is the line that it replaced, or that replaced it. */
  markFor(change: Strand, counterpart?: string): Mark;
  /** It names the lines that it changes, so a line in the place of another is a rewrite of it. */
  targeted: boolean;
}

export interface Rewritten {
  weave: Weave;
  /** The old weave's changes that are no longer there. */
  gone: Set<Strand>;
  /** Those of them that live on in a rewritten line. */
  superseded: Set<Strand>;
}

const STRENGTH: Evidence[] = ['edit', 'command', 'timing'];

export function share(earlier: Mark, later: Mark): Mark {
  if (earlier.cosmetic || earlier.owners.length === 0) return later;
  if (later.owners.length === 0) return earlier;
  const owners = [...earlier.owners.filter((owner) => !later.owners.includes(owner)), ...later.owners];
  return {
    owners,
    at: later.at,
    evidence: STRENGTH.find((kind) => kind === earlier.evidence || kind === later.evidence),
  };
}

class Rewriting {
  readonly result: Rewritten = { weave: [], gone: new Set(), superseded: new Set() };
  /** Changed lines that left their place, by key. One that turns up elsewhere was moved. */
  private readonly adrift = new Map<string, Strand[]>();
  private readonly moved: Strand[] = [];

  constructor(private readonly writer: Writer) {}

  run(gaps: Gap[]): Rewritten {
    for (const strand of gaps.flatMap(({ strands }) => present(strands))) {
      if (!strand.mark || isTrivial(strand.text)) continue;
      const key = lineKey(strand.text);
      addTo(this.adrift, key, strand);
    }
    for (const gap of gaps) {
      if (gap.strands.length + gap.texts.length > 0) this.fill(gap);
      if (gap.next) this.keep(gap.next.strand, gap.next.text);
    }
    for (const strand of this.moved) this.result.gone.delete(strand);
    return { ...this.result, weave: tidy(this.result.weave) };
  }

  private keep(strand: Strand, text: string): void {
    if (strand.text === text) this.result.weave.push(strand);
    else if (strand.mark) this.result.weave.push({ ...strand, text });
    else {
      const mark: Mark = { ...this.writer.markFor({ text }, strand.text), cosmetic: true };
      this.result.weave.push({ text: strand.text, mark, removed: true }, { text, mark });
    }
  }

  /** New lines that equal removed ones undo the removal. What is left over is replaced. */
  private fill({ strands, texts }: Gap): void {
    const removedTexts = strands.map(({ text, removed }) => (removed ? text : '\0present'));
    let undone = align(removedTexts, texts, (text) => text);
    const found = strands.filter((_, index) => undone[index] !== undefined);
    const isChance = found.length < texts.length && found.every(({ text }) => isTrivial(text));
    if (isChance) undone = [];
    for (const gap of gapsOf(strands, texts, undone)) {
      this.replace(gap);
      if (!gap.next) continue;
      this.result.gone.add(gap.next.strand);
      this.result.weave.push({ text: gap.next.text });
    }
  }

  private replace({ strands, texts }: Gap): void {
    const olds = present(strands);
    const pairs = pairLines(olds, texts);
    const added = this.markAdded(olds, texts, pairs);
    // A new line goes after the old one that it replaces, so that leaving out either author keeps the order.
    const following: Strand[][] = olds.map(() => []);
    let place = pairs.find(Boolean)?.old ?? olds.length - 1;
    added.forEach((strand, index) =>
      (following[(place = pairs[index]?.old ?? place)] ?? this.result.weave).push(strand),
    );
    const successors = new Map(pairs.flatMap((pair, index) => (pair ? [[olds[pair.old], added[index]] as const] : [])));
    const wrapped = pairs[0]?.by === 'wrapped' ? (added.find(isOwned) ?? added[0]) : undefined;
    let old = 0;
    strands.forEach((strand, index) => {
      if (strand.removed) {
        this.result.weave.push(this.passOn(strand, strands.slice(index + 1, index + 50), successors, added));
        return;
      }
      const successor = successors.get(strand);
      if (!strand.mark) {
        const removal = { text: strand.text, removed: true as const };
        const mark = (wrapped && (successor ?? wrapped).mark) ?? this.writer.markFor(removal, successor?.text);
        this.result.weave.push({ ...removal, mark });
      } else if (!wrapped) this.result.gone.add(strand);
      for (const next of following[old++] ?? []) this.result.weave.push(next);
    });
  }

  /** A removal goes with the line that replaced it: when that is rewritten, the removal is shared too. */
  private passOn(
    removal: Strand,
    after: Strand[],
    successors: Map<unknown, Strand | undefined>,
    added: Strand[],
  ): Strand {
    const replacement = after.find((strand) => !strand.removed);
    if (!removal.mark || !replacement || !sameOwners(replacement.mark, removal.mark)) return removal;
    const later = (successors.get(replacement) ?? added[0])?.mark ?? this.writer.markFor({ text: '' });
    return { ...removal, mark: share(removal.mark, later) };
  }

  private markAdded(olds: Strand[], texts: string[], pairs: (Pair | undefined)[]): Strand[] {
    const sources = texts.map((text) => (this.adrift.size > 0 ? this.adrift.get(lineKey(text))?.shift() : undefined));
    const telling = sources.filter((_, index) => !isTrivial(texts[index] ?? ''));
    const isMovedBlock = telling.length > 0 && telling.every(Boolean);
    let lastMoved = telling[0]?.mark;
    return texts.map((text, index) => {
      const source = sources[index];
      if (source) this.moved.push(source);
      if (source || isMovedBlock) return { text, mark: (lastMoved = source?.mark ?? lastMoved) };
      const pair = pairs[index];
      const old = pair && olds[pair.old];
      if (old?.mark && pair?.by === 'wrapped') return { text, mark: old.mark };
      const mark = this.writer.markFor({ text }, old?.text);
      if (pair?.by === 'wrapped') return { text, mark: { ...mark, cosmetic: true } };
      if (!old?.mark || (pair?.by === 'position' && !this.writer.targeted)) return { text, mark };
      if (this.writer.targeted || mark.owners.length === 0) this.result.superseded.add(old);
      return { text, mark: share(old.mark, mark) };
    });
  }
}

/** @param alignment of the present lines to `texts`, where the writer's own record gives it */
export function rewrite(weave: Weave, texts: string[], writer: Writer, alignment?: Alignment): Rewritten {
  const matches = acrossWeave(weave, alignment ?? alignStrands(present(weave), texts));
  return new Rewriting(writer).run(gapsOf(weave, texts, matches));
}
