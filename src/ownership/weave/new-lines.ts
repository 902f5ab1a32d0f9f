// Gives a mark to each line that a write put in the place of some old ones.
import { addTo } from '../../model/lists.ts';
import type { Mark, Strand } from '../../model/weave.ts';
import { isTrivial, lineKey } from './lines.ts';
import { share } from './marks.ts';
import { type Pair, pairLines, pairLoosely } from './pairing.ts';
import type { Writer } from './writer.ts';

export interface NewLine {
  strand: Strand & { mark: Mark };
  /** `written` is the writer's own text. Any other line keeps the mark that it had. */
  how: 'written' | 'moved' | 'wrapped' | 'put-back' | 'touched-up';
  /** The old line in whose place it stands. */
  pair?: Pair;
}

export class NewLines {
  /** The old lines that turned up in another place. */
  readonly moved = new Set<Strand>();
  /** The old lines that live on in a new one. */
  readonly superseded = new Set<Strand>();
  private readonly movable = new Map<string, Strand[]>();

  /** @param displaced every old line that is no longer in its place */
  constructor(
    private readonly writer: Writer,
    displaced: Strand[],
  ) {
    for (const strand of displaced) {
      if (strand.mark && !isTrivial(strand.text)) addTo(this.movable, lineKey(strand.text), strand);
    }
  }

  /** @param above the line before them */
  inPlaceOf(olds: Strand[], texts: string[], above?: Strand): NewLine[] {
    const pairs = pairLines(olds, texts);
    const movedMarks = this.movedMarks(texts);
    const mayTouchUp = this.writer.touchUp && olds.some(({ mark }) => mark);
    const origins = mayTouchUp ? pairLoosely(olds, texts, pairs) : [];
    // A formatter adds blank lines and brackets too. They go with the line above them.
    let run = texts.every(isTrivial) ? above?.mark : undefined;
    return texts.map((text, index): NewLine => {
      const pair = pairs[index];
      const line = (how: NewLine['how'], mark: Mark): NewLine => ({ strand: { text, mark }, how, pair });
      const old = pair && olds[pair.old];
      const moved = movedMarks[index];
      if (moved) return line('moved', moved);
      if (pair?.by === 'wrapped')
        return line('wrapped', old?.mark ?? { ...this.writer.markFor({ text }, old?.text), cosmetic: true });
      const former = this.putBack(text, old);
      if (former) return line('put-back', former);
      const origin = origins[index] ?? (this.writer.isByHand && !isTrivial(old?.text ?? '') ? old : undefined);
      if (origin || !(isTrivial(text) || this.writer.reworks)) run = origin?.mark;
      const touched = run && !run.cosmetic ? this.writer.touchUp?.(run, text, origin?.text) : undefined;
      if (!touched && !isTrivial(text)) run = undefined;
      if (touched && origin) this.superseded.add(origin);
      return touched ? line('touched-up', touched) : line('written', this.written(text, old, pair));
    });
  }

  private movedMarks(texts: string[]): (Mark | undefined)[] {
    if (this.movable.size === 0) return [];
    const sources = texts.map((text) => this.movable.get(lineKey(text))?.shift());
    for (const source of sources) if (source) this.moved.add(source);
    const telling = sources.filter((_, index) => !isTrivial(texts[index] ?? ''));
    if (telling.length === 0 || !telling.every(Boolean)) return sources.map((source) => source?.mark);
    // A whole block was moved, with its blank lines and brackets.
    let last = telling[0]?.mark;
    return sources.map((source) => (last = source?.mark ?? last));
  }

  private putBack(text: string, old: Strand | undefined): Mark | undefined {
    const former = this.writer.formerMark?.({ text });
    const wasMadeFromIt = former?.owners.every((owner) => old?.mark?.owners.includes(owner));
    if (former && old && (wasMadeFromIt || this.writer.targeted)) this.superseded.add(old);
    return former;
  }

  private written(text: string, old: Strand | undefined, pair: Pair | undefined): Mark {
    const { writer } = this;
    const mark = writer.markFor({ text }, old?.text);
    if (!old?.mark || (pair?.by === 'position' && !writer.targeted)) return mark;
    if (writer.targeted || mark.owners.length === 0) this.superseded.add(old);
    return share(old.mark, mark);
  }
}
