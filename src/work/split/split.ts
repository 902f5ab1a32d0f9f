// The splitter's entry: from files and their owners to lines, edits, and what builds on what.
import type { Change } from '../../model/change.ts';
import type { Strand, Weave } from '../../model/weave.ts';
import type { WovenFile } from '../../ownership/ownership.ts';
import { arrange } from '../../ownership/weave/arrange.ts';
import { type Edit, editsOf, type FileHistory, type Line, link, newEdit, readEdits } from './edits.ts';
import { entangle, entangleFolders, isOpaque } from './entangle.ts';
import { entangleLockFiles } from './lock-files.ts';
import { withRenamesFirst } from './renames.ts';

export interface Split {
  /** By path. */
  lines: Map<string, Line[]>;
  edits: Edit[];
}

/** A session that rewrites an unowned line shares in the removal of HEAD's, but the unowned edit made that removal. */
function withTrueRemover(strand: Strand): Strand {
  const { mark, removed } = strand;
  return removed && mark && !mark.edit ? { ...strand, mark: { ...mark, owners: [] } } : strand;
}

/** A change that has no lines, such as one of the mode, replaces the file as a whole. */
function historyOf({ history, changes: [mark] }: WovenFile): Weave {
  if (!mark || history.some((strand) => strand.mark)) return arrange(history.map(withTrueRemover));
  return [
    { text: '\0before', mark, removed: true },
    { text: '\0after', mark },
  ];
}

function staleLinesAmong(changes: Change[]): FileHistory['isStale'] {
  const places = new Set(changes.map(({ path, kind, line }) => `${kind} ${line} ${path}`));
  if (places.size === 0) return undefined;
  return ({ path, inHead, onDisk }) =>
    [`file 0 ${path}`, `added ${onDisk} ${path}`, `removed ${inHead} ${path}`].some((place) => places.has(place));
}

/** A filtered file that is owned whole may hold lines of each owner, so it waits for every one of them. */
function addHiddenEdits(lines: Line[]): Edit[] {
  return lines.filter(isOpaque).flatMap(({ mark, addedBy }) => {
    if (!mark || !addedBy || mark.owners.length < 2) return [];
    const hidden = mark.owners.map((writer) => newEdit({ ...mark, writer }));
    for (const edit of hidden) link(addedBy, edit);
    return hidden;
  });
}

/** @param stale changes that would undo another session's commit */
export function splitFiles(files: WovenFile[], stale: Change[] = []): Split {
  const isStale = staleLinesAmong(stale);
  const lines = readEdits(
    withRenamesFirst(files.map((file) => ({ path: file.path, history: historyOf(file), isStale }))),
  );
  for (const [path, own] of lines) entangle(path, own);
  entangleFolders(lines);
  entangleLockFiles(lines);
  const hidden = files.flatMap(({ path, isFiltered }) => (isFiltered ? addHiddenEdits(lines.get(path) ?? []) : []));
  return { lines, edits: [...new Set([...lines.values()].flatMap(editsOf)), ...hidden] };
}
