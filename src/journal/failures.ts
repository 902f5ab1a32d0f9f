// The commands that a gate let through unchecked. The sh hooks append to this file too, when a gate crashes.
import type { Repository } from '../model/worktree.ts';
import { pathIn } from '../platform/paths.ts';
import { journalDir } from './folder.ts';
import { appendToLog, readLog } from './rotating-log.ts';

export interface GateFailure {
  at: number;
  gate: string;
  reason: string;
  command?: string;
  cwd?: string;
}

const RECENT_MILLISECONDS = 86_400_000;

const logPath = (repository: Repository): string => pathIn(journalDir(repository), 'failures.jsonl');

export const recordFailure = (repository: Repository, failure: GateFailure): void =>
  appendToLog(logPath(repository), failure);

/** Oldest first. */
export const listFailures = (repository: Repository): GateFailure[] =>
  readLog<GateFailure>(logPath(repository)).filter(
    ({ at, reason }) => Number.isFinite(at) && typeof reason === 'string',
  );

/** Those of the last day, oldest first. */
export const recentFailures = (repository: Repository): GateFailure[] =>
  listFailures(repository).filter(({ at }) => Date.now() - at < RECENT_MILLISECONDS);
