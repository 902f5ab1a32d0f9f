// How commands show whose a change is.
import type { Authorship, Change, Evidence } from '../model/change.ts';
import type { SessionId } from '../model/session.ts';
import type { Sessions } from '../sessions/sessions.ts';
import { sessionName } from '../wording/names.ts';
import { colours } from './output.ts';

export interface Owned {
  /** The live sessions that answer for it. Empty: unowned. */
  owners: SessionId[];
  /** Who wrote it, ended sessions too. */
  writers: SessionId[];
  evidence: Evidence | null;
  at: number;
}

export function owned(sessions: Sessions, { owners: writers, evidence, at }: Authorship): Owned {
  const owners = [...new Set(writers.flatMap((id) => sessions.holder(id)?.id ?? []))];
  return { owners, writers, evidence: evidence ?? null, at: Math.round(at) };
}

const PALETTE = [colours.cyan, colours.magenta, colours.green, colours.yellow, colours.blue];

/** Each live session keeps one colour throughout an answer. */
export function paintSession(sessions: Sessions, id: SessionId): string {
  const place = sessions.all.filter(({ status }) => status !== 'ended').findIndex((session) => session.id === id);
  return (PALETTE[place % PALETTE.length] ?? colours.dim)(sessionName(sessions, id));
}

export const paintOwners = (sessions: Sessions, owners: SessionId[]): string =>
  owners.map((id) => paintSession(sessions, id)).join(' + ') || colours.dim('unowned');

/** One group for each file and set of owners. Unowned changes are grouped by the ended sessions that wrote them. */
export function groupByOwner(sessions: Sessions, changes: Change[]): (Owned & { path: string; changes: Change[] })[] {
  const groups = new Map<string, Owned & { path: string; changes: Change[] }>();
  for (const change of changes) {
    const own = owned(sessions, change);
    const key = `${change.path}\0${(own.owners.length > 0 ? own.owners : own.writers).join()}`;
    const group = groups.get(key) ?? { path: change.path, ...own, changes: [] };
    group.changes.push(change);
    groups.set(key, { ...group, at: Math.max(group.at, own.at) });
  }
  return [...groups.values()];
}
