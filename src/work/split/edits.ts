// A file's history as lines and the edits that added and removed them. An edit is what is taken or left as a whole.
import type { SessionId } from '../../model/session.ts';
import type { Mark, Strand, Weave } from '../../model/weave.ts';
import { isStandIn } from '../../ownership/weave/lines.ts';

/** What one tool call or command changed, in however many files. */
export interface Edit {
  mark: Mark;
  /** Who made it, and whom it was handed to. Empty if it is unowned. */
  authors: SessionId[];
  /** The lines that it added or removed. */
  lines: Line[];
  /** The edits that it builds on, and that a version must therefore hold before it can hold this one. */
  needs: Set<Edit>;
  neededBy: Set<Edit>;
  /** `format` changes only white space, quotes or wrapping. `stale` would undo a commit that its author never saw. */
  kind: 'change' | 'format' | 'stale';
}

/** HEAD has the lines that nobody added, and the disk has those that nobody removed. */
export interface Line {
  path: string;
  text: string;
  /** Counted from 1, where HEAD or the disk has the line. */
  inHead?: number;
  onDisk?: number;
  /** As `blame` has it, so with every owner of a shared line. */
  mark?: Mark;
  addedBy?: Edit;
  removedBy?: Edit;
}

export interface FileHistory {
  path: string;
  history: Weave;
  isStale?(line: Line): boolean;
}

export const isIn = ({ addedBy, removedBy }: Line, edits: Set<Edit>): boolean =>
  (!addedBy || edits.has(addedBy)) && !(removedBy && edits.has(removedBy));

export function editsOf(lines: Line[]): Edit[] {
  const edits = new Set<Edit>();
  for (const { addedBy, removedBy } of lines) {
    if (addedBy) edits.add(addedBy);
    if (removedBy) edits.add(removedBy);
  }
  return [...edits];
}

export function link(edit: Edit, needed: Edit): void {
  if (edit === needed) return;
  edit.needs.add(needed);
  needed.neededBy.add(edit);
}

export function newEdit(mark: Mark, kind: Edit['kind'] = 'change'): Edit {
  const { owners, writer, takenBy = [] } = mark;
  const authors = writer && owners.length > 0 ? [writer, ...takenBy] : owners;
  return { mark, authors, lines: [], needs: new Set(), neededBy: new Set(), kind };
}

/** Unowned changes have no call to name them. Those that showed in one file at one moment count as one edit. */
const idOf = (path: string, { edit, at }: Mark): string => edit ?? `${at} ${path}`;

/** The edits that changed more than the formatting. */
function substantialIds(files: FileHistory[]): Set<string> {
  const ids = new Set<string>();
  for (const { path, history } of files) {
    for (const { mark, replacedBy } of history) {
      if (mark && !mark.cosmetic) ids.add(idOf(path, mark));
      if (replacedBy) ids.add(idOf(path, replacedBy));
    }
  }
  return ids;
}

/** The authors of the older lines just above and below a line. */
function olderNeighbours(lines: Line[], index: number, edit: Edit): SessionId[] {
  return [-1, 1].flatMap((step) => {
    let next = index + step;
    while (lines[next]?.addedBy === edit || lines[next]?.removedBy) next += step;
    const neighbour = lines[next]?.addedBy;
    return neighbour && neighbour.mark.at <= edit.mark.at ? neighbour.authors : [];
  });
}

const isShared = ({ mark }: Line): boolean => mark !== undefined && mark.owners.length > 1;

/**
 * Where the text that an edit rewrote is not known, its first author could only commit the lines around it with a
 * hole. So that author may commit the edit too.
 */
function addCoAuthors(lines: Line[]): void {
  if (!lines.some(isShared)) return;
  const rewriters = new Set(lines.map(({ addedBy, removedBy }) => addedBy && removedBy));
  lines.forEach(({ addedBy: edit, mark }, index) => {
    if (!edit || !mark || mark.owners.length < 2 || rewriters.has(edit)) return;
    const around = isStandIn(lines[index]?.text ?? '') ? mark.owners : olderNeighbours(lines, index, edit);
    edit.authors = [...new Set([...edit.authors, ...mark.owners.filter((owner) => around.includes(owner))])];
  });
}

/** Each file's lines, by path. */
export function readEdits(files: FileHistory[]): Map<string, Line[]> {
  const substantial = substantialIds(files);
  const edits = new Map<string, Edit>();

  function readFile({ path, history, isStale }: FileHistory): Line[] {
    let [inHead, onDisk, place] = [0, 0, 0];
    function editFor(mark: Mark, line: Line): Edit {
      const kind = isStale?.(line) ? 'stale' : substantial.has(idOf(path, mark)) ? 'change' : 'format';
      // A formatter's pass falls apart into its places, or one of them would hold up all the others.
      const id = { change: idOf(path, mark), format: `format ${place} ${path}`, stale: `stale ${path}` }[kind];
      const edit = edits.get(id) ?? newEdit(mark, kind);
      edits.set(id, edit);
      // A removal takes the time of whoever last rewrote its replacement.
      if (mark.at < edit.mark.at) edit.mark = { ...edit.mark, at: mark.at };
      edit.lines.push(line);
      return edit;
    }
    return history.map(({ text, mark, removed, replacedBy }: Strand, index) => {
      const line: Line = { path, text, mark };
      if (!mark || removed) line.inHead = ++inHead;
      if (!removed && !replacedBy) line.onDisk = ++onDisk;
      if (line.inHead && !history[index - 1]?.removed) place++;
      if (mark) line[removed ? 'removedBy' : 'addedBy'] = editFor(mark, line);
      if (replacedBy) line.removedBy = editFor(replacedBy, line);
      return line;
    });
  }

  const lines = new Map(files.map((file) => [file.path, readFile(file)]));
  for (const own of lines.values()) addCoAuthors(own);
  return lines;
}
