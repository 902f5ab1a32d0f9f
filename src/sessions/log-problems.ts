// Logs that cannot be read or understood. Gates pass over them in silence, so `doctor` names them.
import { accessSync, constants, opendirSync } from 'node:fs';
import type { Agent, FoundLog } from '../agents/agent.ts';
import { AGENTS } from '../agents/index.ts';
import { logPlacesOf } from '../agents/log-places.ts';
import type { Config } from '../config/config.ts';
import { DAY } from '../files/expiry.ts';
import { codeOf } from '../model/failure.ts';
import { statOf } from '../platform/disk.ts';

export interface LogProblem {
  agent: string;
  path: string;
  problem: 'unreadable' | 'unknown-format';
  /** What the system or the database said. */
  cause?: string;
}

/** Only the newest logs can belong to live sessions, or show that an agent has changed its format. */
const NEWEST_LOGS = 10;
const OLDEST_LOG = 7 * DAY;

function causeOf(open: () => void): string | undefined {
  try {
    open();
    return undefined;
  } catch (error) {
    return codeOf(error) === 'ENOENT' ? undefined : codeOf(error);
  }
}

function problemsOf(agent: Agent, roots: string[]): LogProblem[] {
  const unreadable = (path: string, cause?: string): LogProblem[] =>
    cause ? [{ agent: agent.name, path, problem: 'unreadable', cause }] : [];
  const ofStore = (path: string): LogProblem[] =>
    unreadable(path, agent.faultOf ? agent.faultOf(path) : causeOf(() => opendirSync(path).closeSync()));
  const ofLog = (log: FoundLog): LogProblem[] => {
    const cause = causeOf(() => accessSync(log.path, constants.R_OK));
    if (cause || !agent.open(log)?.isUnknownFormat?.()) return unreadable(log.path, cause);
    return [{ agent: agent.name, path: log.path, problem: 'unknown-format' }];
  };

  return roots.flatMap((root) => {
    const own = ofStore(root);
    if (own.length > 0) return own;
    const folders = agent.folders(root);
    const newest = folders
      .flatMap((folder) => agent.logsIn(folder))
      .filter(({ modifiedAt }) => modifiedAt > Date.now() - OLDEST_LOG)
      .sort((a, b) => b.modifiedAt - a.modifiedAt);
    const below = folders.filter((folder) => statOf(folder)?.isDirectory());
    return [...below.flatMap(ofStore), ...newest.slice(0, NEWEST_LOGS).flatMap(ofLog)];
  });
}

export const logProblems = (config: Config): LogProblem[] =>
  AGENTS.flatMap((agent) => problemsOf(agent, logPlacesOf(agent, config).roots));
