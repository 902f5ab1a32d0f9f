// Of the edits that a command is after, chooses those that it can have without splitting any edit.
import type { SessionId } from '../../model/session.ts';
import { lineKey } from '../../ownership/weave/lines.ts';
import type { Edit } from './edits.ts';

export interface Choice {
  chosen: Set<Edit>;
  /** The wanted edits that are entangled, each with the authors that it waits for. Empty for unowned work. */
  waiting: Map<Edit, SessionId[]>;
}

type Obstacles = (edit: Edit) => Edit[];

/** Drops candidates until each that is left has all of its obstacles among them. */
function settle(candidates: Edit[], obstaclesOf: Obstacles): Set<Edit> {
  const left = new Set(candidates);
  for (let size = Infinity; left.size < size;) {
    size = left.size;
    for (const edit of left) if (obstaclesOf(edit).some((other) => !left.has(other))) left.delete(edit);
  }
  return left;
}

/** @param heldBy who holds an edit back, or undefined if it only waits for others in its turn */
function choiceOf(
  wanted: Edit[],
  chosen: Set<Edit>,
  obstaclesOf: Obstacles,
  heldBy: (edit: Edit) => SessionId[] | undefined,
): Choice {
  function waitsFor(edit: Edit): SessionId[] {
    const reached = new Set([edit]);
    for (const one of reached) {
      for (const other of heldBy(one) ? [] : obstaclesOf(one)) if (!chosen.has(other)) reached.add(other);
    }
    return [...new Set([...reached].flatMap((one) => heldBy(one) ?? []))];
  }
  return { chosen, waiting: new Map(wanted.filter((edit) => !chosen.has(edit)).map((edit) => [edit, waitsFor(edit)])) };
}

const replacersOf = (edit: Edit): Edit[] =>
  edit.lines.flatMap(({ addedBy, removedBy }) => (addedBy === edit && removedBy ? removedBy : []));

/** Whether later edits have rewritten all that it wrote. Adding a comma or an indent does not rewrite a line. */
function isOverwritten(edit: Edit): boolean {
  const added = edit.lines.filter(({ addedBy }) => addedBy === edit);
  const removed = edit.lines.length - added.length;
  if (added.length === 0 || removed > added.length || added.some(({ onDisk }) => onDisk)) return false;
  if (edit.kind === 'format') return true;
  const later = [...new Set(replacersOf(edit))].flatMap((one) => one.lines.filter(({ addedBy }) => addedBy === one));
  const keys = new Set(later.map(({ text }) => lineKey(text)));
  return !added.some(({ text }) => keys.has(lineKey(text)));
}

/** Whether it was deleted, and does not live on in a shared line. Committing it would bring it back. */
function isUndone(edit: Edit): boolean {
  if (!isOverwritten(edit) || edit.lines.some(({ inHead }) => inHead)) return false;
  const later = replacersOf(edit).flatMap((one) => one.lines.filter(({ addedBy }) => addedBy === one));
  return !later.some(({ mark }) => mark?.owners.some((owner) => edit.authors.includes(owner)));
}

/** For a version that holds HEAD and these edits. A peer's edit goes along if they have overwritten all of it. */
export function chooseToTake(edits: Edit[], isWanted: (edit: Edit) => boolean): Choice {
  const wanted = new Set(edits.filter((edit) => edit.kind !== 'stale' && isWanted(edit) && !isUndone(edit)));
  const obstaclesOf: Obstacles = (edit) => [...edit.needs, ...(wanted.has(edit) ? [] : replacersOf(edit))];
  const chosen = settle(
    edits.filter((edit) => wanted.has(edit) || isOverwritten(edit)),
    obstaclesOf,
  );
  return choiceOf([...wanted], chosen, obstaclesOf, (edit) => (wanted.has(edit) ? undefined : edit.authors));
}

export interface Removal {
  isOwn(edit: Edit): boolean;
  /** Who else has a hand in its lines, if anybody has. Empty for a person. */
  sharedWith(edit: Edit): SessionId[] | undefined;
  /** The edits are to be put on HEAD somewhere else, so they must also stand on their own. */
  areCarried: boolean;
}

/** For the version on disk without these edits. */
export function chooseToRemove(edits: Edit[], { isOwn, sharedWith, areCarried }: Removal): Choice {
  const own = edits.filter(isOwn);
  const obstaclesOf: Obstacles = (edit) => [...edit.neededBy, ...(areCarried ? edit.needs : [])];
  const chosen = settle(
    own.filter((edit) => !sharedWith(edit)),
    obstaclesOf,
  );
  return choiceOf(own, chosen, obstaclesOf, (edit) => (isOwn(edit) ? sharedWith(edit) : edit.authors));
}
