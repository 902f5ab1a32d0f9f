import { keyOf } from '../files/key.ts';
import type { SessionId } from '../model/session.ts';
import type { Repository } from '../model/worktree.ts';
import { pathIn } from '../platform/paths.ts';
import { journalDir } from './folder.ts';
import type { PassTerms } from './passes.ts';
import { appendToLog, readLog } from './rotating-log.ts';

export interface PastVerdict extends PassTerms {
  at: number;
  /** `confirm` was refused once; `allowed` went through on a person's word. */
  outcome: 'blocked' | 'confirm' | 'warned' | 'allowed';
  cwd: string;
  summary: string;
  atStake: { what: string; owners: SessionId[] }[];
  /** The commands that the refusal offered. */
  offered?: string[];
}

const logPath = (repository: Repository): string => pathIn(journalDir(repository), 'verdicts.jsonl');

export const recordVerdict = (repository: Repository, verdict: PastVerdict): void =>
  appendToLog(logPath(repository), verdict);

/** Oldest first. */
export const listVerdicts = (repository: Repository): PastVerdict[] =>
  readLog<PastVerdict>(logPath(repository)).filter(({ callers, atStake }) => [callers, atStake].every(Array.isArray));

/** What a person types after `allow`. It follows from the block itself, so a repeated block keeps its id. */
export const blockId = ({ callers, rule, command, subjects }: PassTerms): string =>
  parseInt(keyOf(JSON.stringify([callers, rule, command, subjects])).slice(0, 8), 16)
    .toString(36)
    .padStart(4, '0')
    .slice(-4);
