// Many findings of one event make one note, and none of them is ever part of a second note.
import type { Config } from '../config/config.ts';
import { keyOf } from '../files/key.ts';
import { attempt } from '../files/write.ts';
import { type Advisory, postAdvisory } from '../messages/advisories.ts';
import { isFirstWithKey, wasPosted } from '../messages/once.ts';
import type { Repository } from '../model/worktree.ts';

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
