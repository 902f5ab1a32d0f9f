// An edit that cannot be replayed, because its row came late or the text that it replaced was never seen, still owns
// what it can be shown to have written.
import type { Edit, Replacement } from '../../model/activity.ts';
import type { Mark, Strand, Weave } from '../../model/weave.ts';
import { align } from '../weave/align.ts';
import { isTrivial, lineKey, linesOfText } from '../weave/lines.ts';
import { madeBy, share } from '../weave/marks.ts';
import { findResult } from '../weave/replacements.ts';
import { present, textsOf } from '../weave/weave.ts';
import { ranAt } from './timeline.ts';

export { CLOCK_SLACK } from './timeline.ts';

export const markOfEdit = (edit: Edit): Mark => ({
  owners: [edit.session],
  evidence: 'edit',
  at: edit.at,
  inWholeWrite: edit.change.kind === 'write' || undefined,
  ...madeBy(edit),
});

function writtenBy(weave: Weave, replacement: Replacement): Strand[] {
  const lines = present(weave);
  const before = replacement.before === '' ? [] : linesOfText(replacement.before);
  const after = replacement.after === '' ? [] : linesOfText(replacement.after);
  const context = align(before, after);
  const isNew = (index: number): boolean => !context.includes(index);
  const spans = findResult(textsOf(lines), replacement);
  const newKeys = new Set(after.filter((text, index) => isNew(index) && !isTrivial(text)).map(lineKey));
  const added =
    spans.length > 0
      ? spans.flatMap(({ start, end }) => lines.slice(start, end).filter((_, index) => isNew(index)))
      : lines.filter(({ text }) => newKeys.has(lineKey(text)));
  const oldKeys = new Set(before.filter((_, index) => context[index] === undefined).map(lineKey));
  // An edit that only inserts has removed nothing, whatever stands before its lines.
  const removed = weave.filter(
    ({ text, removed }, index) =>
      removed && oldKeys.size > 0 && (oldKeys.has(lineKey(text)) || added.includes(weave[index + 1] as Strand)),
  );
  return [...added, ...removed];
}

export function adoptReplacement(weave: Weave, edit: Edit, replacement: Replacement): Weave {
  const written = new Set(writtenBy(weave, replacement));
  const own = markOfEdit(edit);
  const rewrites = !replacement.after.includes(replacement.before);
  const committedKeys = new Set(weave.filter(({ removed }) => removed).map(({ text }) => lineKey(text)));
  const replacedCommitted = [...committedKeys].some((key) =>
    key.includes(lineKey(linesOfText(replacement.before)[0] ?? '')),
  );
  return weave.map((strand) => {
    const { mark } = strand;
    if (!mark || !written.has(strand) || (mark.evidence === 'edit' && mark.at > edit.at)) return strand;
    const rewroteTheirs = rewrites && !replacedCommitted && mark.evidence !== undefined;
    return { ...strand, mark: rewroteTheirs && mark.evidence !== 'timing' ? share(mark, own) : own };
  });
}

/** For an edit of the whole file: it owns the changes that first showed while it ran. */
export function adoptWhole(weave: Weave, edit: Edit): Weave {
  return weave.map((strand) =>
    strand.mark && !strand.replacedBy && strand.mark.evidence !== 'edit' && ranAt(edit, strand.mark.at)
      ? { ...strand, mark: markOfEdit(edit) }
      : strand,
  );
}
