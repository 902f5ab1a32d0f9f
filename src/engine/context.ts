import { AGENT_NAMES } from '../agents/index.ts';
import type { Config } from '../config/config.ts';
import { loadConfigOrDefaults } from '../config/load.ts';
import { worktreeOf } from '../git/locate.ts';
import { knownStatus } from '../git/status-cache.ts';
import type { Caller } from '../model/session.ts';
import type { Worktree } from '../model/worktree.ts';
import { Ownership } from '../ownership/ownership.ts';
import { realPath } from '../platform/paths.ts';
import { pinned } from '../platform/scope.ts';
import { findCaller } from '../sessions/caller/caller.ts';
import { loadSessions } from '../sessions/load.ts';
import type { Sessions } from '../sessions/sessions.ts';
import { type Answer, type Request } from './request.ts';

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

function readContext(worktree: Worktree | undefined, caller: Request['caller']): Context {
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

/** Reading the logs is the costly part of a decision, so a gate and its `check` share one context. */
export function openContext(cwd: string, caller?: Request['caller']): Context {
  const worktree = worktreeOf(realPath(cwd));
  return pinned(`context ${JSON.stringify([worktree?.root, caller])}`, () => readContext(worktree, caller));
}

/** Adds the context's notes that the caller has not been given yet. */
export function withNotes({ notes }: Context, answer: Answer): Answer {
  return { ...answer, message: [answer.message, ...notes.splice(0)].filter(Boolean).join('\n') || undefined };
}
