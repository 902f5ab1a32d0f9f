// Which repositories are guarded. Each has a marker that the hooks look for, and an entry in the data folder.
import { join } from 'node:path';
import { keyOf } from '../files/key.ts';
import { readRecord, recordLine } from '../files/records.ts';
import { guardMarker, isGuarded, repositoryAt } from '../git/locate.ts';
import type { Repository } from '../model/worktree.ts';
import { listFolder } from '../platform/disk.ts';
import { dataDir } from '../platform/places.ts';
import { type Edit, isNeeded, removal } from './edits.ts';

const WHAT = 'the list of guarded repositories';

const registryDir = (): string => join(dataDir(), 'repositories');
const entryPath = (commonDir: string): string => join(registryDir(), `${keyOf(commonDir)}.json`);

export interface Registration {
  /** Where the repository's git folder was when `init` last ran. */
  commonDir: string;
  /** Whether any `init` here has asked for the agents' hooks. */
  agents: boolean;
}

export const registrationOf = (repository: Repository): Registration | undefined =>
  readRecord<Registration>(guardMarker(repository));

export function planRegistration(repository: Repository, agents: boolean): Edit[] {
  const { commonDir } = repository;
  const content = recordLine({ commonDir, agents: agents || Boolean(registrationOf(repository)?.agents) });
  return [
    { path: guardMarker(repository), content, what: 'the mark of a guarded repository' },
    { path: entryPath(commonDir), content, what: WHAT },
  ].filter(isNeeded);
}

export const planDeregistration = ({ commonDir }: Repository): Edit => removal(entryPath(commonDir), WHAT);

/** Entries of repositories that have been deleted do not count. */
export function otherGuardedRepositories({ commonDir }: Repository): Repository[] {
  return listFolder(registryDir())
    .flatMap((name) => readRecord<Registration>(join(registryDir(), name))?.commonDir ?? [])
    .map(repositoryAt)
    .filter((other) => other.commonDir !== commonDir && isGuarded(other));
}
