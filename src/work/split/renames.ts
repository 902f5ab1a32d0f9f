// A file that is deleted or renamed may have had uncommitted edits. This retells its history with the rename first,
// so that the rename can be committed with HEAD's lines, and the edits after it.
import type { Mark, Strand, Weave } from '../../model/weave.ts';
import { align } from '../../ownership/weave/align.ts';
import { gapsOf, isOnDisk, textsOf } from '../../ownership/weave/weave.ts';
import type { FileHistory } from './edits.ts';

/** The edit that deleted a file which others had changed before. */
function deleterOf(history: Weave): Mark | undefined {
  if (history.some(isOnDisk)) return undefined;
  const marks = history.flatMap(({ mark, replacedBy }) => replacedBy ?? mark ?? []);
  const last = marks.reduce<Mark | undefined>((one, other) => (one && isLater(one, other) ? one : other), undefined);
  const isAlike = ({ edit, owners }: Mark): boolean => edit === last?.edit && owners.length < 2;
  return marks.every(isAlike) && history.every(({ removed }) => removed) ? undefined : last;
}

/** A removal that was passed on has the later edit's time, and several owners. */
const isLater = (one: Mark, other: Mark): boolean =>
  one.at > other.at || (one.at === other.at && one.owners.length <= other.owners.length);

/**
 * The new file, with those of HEAD's lines put back that earlier edits had replaced. A line that was only deleted
 * leaves no owner in the new file, so its deletion goes with the rename.
 */
function withOldLines(history: Weave, inHead: Strand[], rename: Mark): Weave {
  const renamed = history.map(({ text, mark }) => (mark?.edit === rename.edit ? text : '\0carried'));
  const olds = textsOf(inHead);
  const alignment = align(renamed, olds, (text) => text);
  return gapsOf(history, olds, alignment).flatMap(({ strands, texts, next }) => {
    const replacedBy = strands.find(({ mark }) => mark && mark.edit !== rename.edit && mark.at < rename.at)?.mark;
    const replaced = replacedBy ? texts.map((text) => ({ text, mark: rename, replacedBy })) : [];
    return [...replaced, ...strands, ...(next ? [next.strand] : [])];
  });
}

/** The new file in which the rename wrote most of these lines. */
function targetOf(files: FileHistory[], inHead: Strand[], rename: Mark): FileHistory | undefined {
  const texts = new Set(textsOf(inHead));
  let [target, most]: [FileHistory | undefined, number] = [undefined, 0];
  for (const file of files) {
    if (file.history.some(({ mark, removed }) => !mark || removed)) continue;
    const written = file.history.filter(({ mark }) => mark?.edit === rename.edit);
    const count = written.filter(({ text }) => texts.has(text)).length;
    if (count > most && count > written.length / 2) [target, most] = [file, count];
  }
  return target;
}

export function withRenamesFirst(files: FileHistory[]): FileHistory[] {
  const retold = files.map((file) => ({ ...file }));
  for (const file of retold) {
    const deleter = deleterOf(file.history);
    if (!deleter?.edit) continue;
    const inHead = file.history.filter(({ removed }) => removed);
    const target = targetOf(retold, inHead, deleter);
    if (target) target.history = withOldLines(target.history, inHead, deleter);
    file.history = inHead.map((strand) => ({ ...strand, mark: deleter }));
  }
  return retold;
}
