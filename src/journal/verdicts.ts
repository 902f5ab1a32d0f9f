import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { appendRecords, readRecords } from '../files/records.ts';
import { attempt } from '../files/write.ts';
import type { SessionId } from '../model/session.ts';
import type { RuleName } from '../model/verdict.ts';
import type { Repository } from '../model/worktree.ts';
import { statOf } from '../platform/disk.ts';
import { journalDir } from './folder.ts';

export interface PastVerdict {
  at: number;
  gate: string;
  rule: RuleName;
  /** `confirm` was refused once; `allowed` went through on a person's word. */
  outcome: 'blocked' | 'confirm' | 'warned' | 'allowed';
  /** Empty for a person. */
  callers: SessionId[];
  cwd: string;
  command: string;
  summary: string;
  atStake: { what: string; owners: SessionId[] }[];
  /** Names each thing at stake, for a pass. */
  subjects: string[];
}

const MAX_BYTES = 1 << 20;
const currentPath = (repository: Repository): string => join(journalDir(repository), 'verdicts.jsonl');
const olderPath = (repository: Repository): string => join(journalDir(repository), 'verdicts.old.jsonl');

export function recordVerdict(repository: Repository, verdict: PastVerdict): void {
  attempt(() => {
    const path = currentPath(repository);
    if ((statOf(path)?.size ?? 0) > MAX_BYTES) renameSync(path, olderPath(repository));
    appendRecords(path, verdict);
  });
}

/** Oldest first. */
export function listVerdicts(repository: Repository): PastVerdict[] {
  return [olderPath(repository), currentPath(repository)]
    .flatMap((path) => readRecords<PastVerdict>(path))
    .filter(({ callers, atStake }) => Array.isArray(callers) && Array.isArray(atStake));
}
