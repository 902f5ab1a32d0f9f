import { AGENT_NAMES } from '../agents/index.ts';
import { loadConfig } from '../config/load.ts';
import { worktreeOf } from '../git/locate.ts';
import { realPath } from '../platform/paths.ts';
import { loadSessions } from '../sessions/load.ts';
import type { Asker } from './viewer.ts';

/** Sessions that ended long ago can be thousands, so they are read only for a question that needs them. */
export interface Need {
  ended?: boolean;
  /** An id or prefix that is looked for among them if no recent session has it. */
  session?: string;
}

/** The settings and sessions as seen from the current folder. */
export function openHere({ ended, session }: Need): Pick<Asker, 'config' | 'sessions' | 'cwd'> {
  const cwd = realPath('.');
  const repository = worktreeOf(cwd);
  const config = loadConfig(AGENT_NAMES, repository);
  const sessions = loadSessions(config, { repository, everything: ended });
  const isMissing = !ended && session !== undefined && sessions.find(session).length === 0;
  return isMissing ? openHere({ ended: true }) : { config, sessions, cwd };
}
