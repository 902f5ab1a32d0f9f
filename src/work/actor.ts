// For whom a command acts, and so which edits it is after.
import type { Caller, SessionId } from '../model/session.ts';
import { callersOf, relationsOf } from '../sessions/caller/relations.ts';
import type { Sessions } from '../sessions/sessions.ts';
import { type Choice, chooseToRemove, chooseToTake } from './split/choose.ts';
import type { Edit } from './split/edits.ts';

export interface Actor {
  sessions: Sessions;
  /** The caller, or the session that was named in its place. */
  caller: Caller;
  /** Only that session's lines are meant, and no unowned ones. */
  isExact?: boolean;
}

/** `commit` also stands for staging, and for showing a diff. */
export type Purpose = 'commit' | 'discard' | 'move';

function ancestorsOf(sessions: Sessions, id: SessionId): SessionId[] {
  const ids = new Set([id]);
  for (const one of ids) ids.add(sessions.get(one)?.parent ?? one);
  return [...ids];
}

/** A session's own work includes what it inherited and what its sub-agents wrote, but not what its parent did. */
function isOwnWork({ sessions, caller }: Actor, author: SessionId): boolean {
  const heirs = [...ancestorsOf(sessions, author), sessions.holder(author)?.id];
  return callersOf(caller).some((id) => heirs.includes(id));
}

const isOwnEdit = (actor: Actor, { authors }: Edit): boolean => authors.some((author) => isOwnWork(actor, author));

/** The other live sessions whose text the edit's lines hold. Empty if a person has changed them. */
function sharedWith(actor: Actor, edit: Edit): SessionId[] | undefined {
  const marks = edit.lines.flatMap(({ mark, addedBy, inHead }) => (addedBy === edit || inHead ? (mark ?? []) : []));
  const others = marks
    .flatMap(({ owners }) => (owners.length > 1 ? owners : []))
    .filter((owner) => !isOwnWork(actor, owner) && actor.sessions.holder(owner));
  return others.length > 0 || marks.some(({ byPerson }) => byPerson) ? [...new Set(others)] : undefined;
}

/** @param isAfter overrules, where it answers, whether the actor is after an edit */
export function chooseFor(
  actor: Actor,
  purpose: Purpose,
  edits: Edit[],
  isAfter?: (edit: Edit) => boolean | undefined,
): Choice {
  const { isForeign } = relationsOf(actor.sessions, actor.caller);
  const takesUnowned = purpose === 'commit' && !actor.isExact;
  const isWanted = (edit: Edit): boolean =>
    isAfter?.(edit) ?? (takesUnowned ? !isForeign(edit.authors) : isOwnEdit(actor, edit));
  if (purpose === 'commit') return chooseToTake(edits, isWanted);
  const areCarried = purpose === 'move';
  return chooseToRemove(edits, { isOwn: isWanted, sharedWith: (edit) => sharedWith(actor, edit), areCarried });
}
