import type { SessionId } from '../model/session.ts';
import { printable } from '../model/text.ts';
import type { Sessions } from '../sessions/sessions.ts';

export const MOST_ROWS = 10;

/** The agent and its short id. The title is left out, since it may be a prompt, which is not for the board. */
export const sessionName = (sessions: Sessions, id: SessionId): string =>
  printable(`${sessions.get(id)?.agent ?? 'session'} ${sessions.shortId(id)}`);

/** Several where the caller could not be told for sure. */
export const callerNames = (sessions: Sessions, callers: SessionId[]): string =>
  callers.map((id) => sessionName(sessions, id)).join(' or ') || 'a person';

export function firstFew(items: string[]): string[] {
  const more = items.length - MOST_ROWS;
  return more > 0 ? [...items.slice(0, MOST_ROWS), `and ${more} more`] : items;
}
