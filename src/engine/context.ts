import { AGENT_NAMES } from '../agents/index.ts';
import type { Config } from '../config/config.ts';
import { loadConfigOrDefaults } from '../config/load.ts';
import { worktreeOf } from '../git/locate.ts';
import { knownStatus } from '../git/status-cache.ts';
import type { Caller } from '../model/session.ts';
import type { Worktree } from '../model/worktree.ts';
import { Ownership } from '../ownership/ownership.ts';
import { realPath } from '../platform/paths.ts';
import { findCaller } from '../sessions/caller/caller.ts';
import { loadSessions } from '../sessions/load.ts';
import type { Sessions } from '../sessions/sessions.ts';

/** What one decision is made in. */
export interface Context {
  config: Config;
  sessions: Sessions;
  caller: Caller;
  worktree?: Worktree;
  ownership: Ownership;
  /** What is wrong with the configuration, if the defaults stand in for it. */
  problem?: string;
  /** Lines for the caller that are no verdict. */
  notes: string[];
}

/** @param caller who calls or, where that must be found out, some words of the command that is running */
export function openContext(cwd: string, caller?: Caller | { words: string[] }): Context {
  const worktree = worktreeOf(realPath(cwd));
  const { config, problem } = loadConfigOrDefaults(AGENT_NAMES, worktree);
  const sessions = loadSessions(config, { repository: worktree });
  return {
    config,
    sessions,
    caller: caller && 'kind' in caller ? caller : findCaller(sessions, caller),
    worktree,
    ownership: new Ownership(sessions, config, knownStatus),
    problem,
    notes: [],
  };
}
