// Which repositories are guarded. Each has a marker that the hooks look for, and an entry in the data folder.
import { join } from 'node:path';
import { planRemoval, type Step, stepsFor } from '../files/edits.ts';
import { keyOf } from '../files/key.ts';
import { readRecord, recordLine } from '../files/records.ts';
import { guardMarker, isGuarded, repositoryAt } from '../git/locate.ts';
import { watcherState } from '../journal/watcher-state.ts';
import type { Repository } from '../model/worktree.ts';
import { listFolder } from '../platform/disk.ts';
import { dataDir } from '../platform/places.ts';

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

export function planRegistration(repository: Repository, agents: boolean): Step[] {
  const { commonDir } = repository;
  const content = recordLine({ commonDir, agents: agents || Boolean(registrationOf(repository)?.agents) });
  return stepsFor(
    { path: guardMarker(repository), content, what: 'the mark of a guarded repository' },
    { path: entryPath(commonDir), content, what: WHAT },
  );
}

export const planDeregistration = ({ commonDir }: Repository): Step[] => planRemoval(WHAT, entryPath(commonDir));

/** Entries of repositories that have been deleted do not count. */
export function guardedRepositories(): Repository[] {
  return listFolder(registryDir())
    .flatMap((name) => readRecord<Registration>(join(registryDir(), name))?.commonDir ?? [])
    .map(repositoryAt)
    .filter(isGuarded);
}

export const otherGuardedRepositories = ({ commonDir }: Repository): Repository[] =>
  guardedRepositories().filter((other) => other.commonDir !== commonDir);

/** Running `init` again mends most things. This command keeps to what the user chose before. */
export function initAgain(repository: Repository): string {
  const agents = registrationOf(repository)?.agents === false ? ' --no-agents' : '';
  const watch = ['never', 'stopped'].includes(watcherState(repository).state) ? ' --no-watch' : '';
  return `elbowroom init${agents}${watch}`;
}
