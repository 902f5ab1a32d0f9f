import { readRecord, writeRecord } from '../files/records.ts';
import type { Repository } from '../model/worktree.ts';
import { pathIn } from '../platform/paths.ts';
import { journalDir } from './folder.ts';

const pausePath = (repository: Repository): string => pathIn(journalDir(repository), 'pause.json');

export const pauseUntil = (repository: Repository, until: number): void =>
  writeRecord(pausePath(repository), { until });

/** When the pause ends, if there is one. */
export function pausedUntil(repository: Repository): number | undefined {
  const until = readRecord<{ until: number }>(pausePath(repository))?.until;
  return until !== undefined && until > Date.now() ? until : undefined;
}
