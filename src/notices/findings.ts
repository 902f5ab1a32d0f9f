// Many findings of one event make one note, and none of them is ever part of a second note.
import type { Config } from '../config/config.ts';
import type { SessionId } from '../model/session.ts';
import { printable } from '../model/text.ts';
import type { Repository } from '../model/worktree.ts';
import type { Sessions } from '../sessions/sessions.ts';
import { attempt } from '../store/files.ts';
import { keyOf } from '../store/key.ts';
import { type Advisory, postAdvisory } from './advisories.ts';
import { isFirstWithKey, wasPosted } from './once.ts';

const MOST_LISTED = 10;

export const isReported = (repository: Repository, key: string): boolean => wasPosted(repository, `finding ${key}`);

export function markReported(repository: Repository, keys: string[]): void {
  for (const key of keys) attempt(() => isFirstWithKey(repository, `finding ${key}`, 'reported'));
}

export const groupKey = (keys: string[]): string => keyOf(keys.toSorted().join('\n'));

/** Marks come last, so a crash or a full disk leaves the findings to be reported by the next look. */
export function postFindings(
  repository: Repository,
  config: Config,
  keys: string[],
  advisory: Omit<Advisory, 'key'>,
): void {
  if (postAdvisory(repository, config, { ...advisory, key: groupKey(keys) })) markReported(repository, keys);
}

export function firstFew(items: string[]): string[] {
  const more = items.length - MOST_LISTED;
  return more > 0 ? [...items.slice(0, MOST_LISTED), `and ${more} more`] : items;
}

/** Without its title, which is not for the board. */
export const sessionName = (sessions: Sessions, id: SessionId): string =>
  printable(`${sessions.get(id)?.agent ?? 'session'} ${sessions.shortId(id)}`);
