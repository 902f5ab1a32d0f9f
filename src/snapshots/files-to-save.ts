import type { DirtyFile } from '../git/status.ts';
import type { Authorship } from '../model/change.ts';
import type { SessionId } from '../model/session.ts';
import type { FileToSave } from './save.ts';
import { onlyInIndex } from './staged.ts';

/** What `ownership` knows of a file. */
export interface OwnedFile {
  path: string;
  dirty?: DirtyFile;
  changes: Authorship[];
  departed: { mark: Authorship }[];
}

const ownersOf = (marks: Authorship[]): SessionId[] => [...new Set(marks.flatMap(({ owners }) => owners))];

export const diskVersionOf = ({ path, changes }: OwnedFile): FileToSave => ({ path, owners: ownersOf(changes) });

/** The version that exists only in the index, if there is one. */
export function indexVersionOf({ path, dirty, changes, departed }: OwnedFile): FileToSave[] {
  const staged = onlyInIndex(dirty);
  if (!staged) return [];
  // What the index alone has is what has left the disk.
  return [{ path, staged, owners: ownersOf(departed.length > 0 ? departed.map(({ mark }) => mark) : changes) }];
}

export const versionsOf = (file: OwnedFile): FileToSave[] => [diskVersionOf(file), ...indexVersionOf(file)];
