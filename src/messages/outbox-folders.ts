import { join } from 'node:path';
import { keyOf } from '../files/key.ts';
import { attempt, makeFolder } from '../files/write.ts';
import type { Repository } from '../model/worktree.ts';
import { statOf } from '../platform/disk.ts';
import { pathIn } from '../platform/paths.ts';
import { environment } from '../platform/scope.ts';

export const ownOutbox = ({ stateDir }: Repository): string => pathIn(stateDir, 'outbox');

/** A sandbox that makes the git folder read-only still leaves the temporary folder writable. */
const sparePath = ({ stateDir }: Repository): string =>
  join(environment().TMPDIR || '/tmp', `elbowroom-outbox-${keyOf(stateDir)}`);

/** Other users can make a folder of that name, and must neither read our post nor add to it. */
function isPrivate(folder: string): boolean {
  const stat = statOf(folder);
  return stat !== undefined && stat.isDirectory() && stat.uid === process.getuid?.() && (stat.mode & 0o077) === 0;
}

/** Undefined if it cannot be made. */
export function makeSpareOutbox(repository: Repository): string | undefined {
  const folder = sparePath(repository);
  return attempt(() => makeFolder(folder)) && isPrivate(folder) ? folder : undefined;
}

export const outboxesOf = (repository: Repository): string[] => [
  ownOutbox(repository),
  ...[sparePath(repository)].filter(isPrivate),
];
