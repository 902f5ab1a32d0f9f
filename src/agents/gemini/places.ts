// Logs lie in `tmp/<project>/chats`, and those of a session's sub-agents in a folder there that is named after it.
import { basename, dirname, join } from 'node:path';
import { readRange } from '../../files/chunks.ts';
import type { SessionId } from '../../model/session.ts';
import { readText } from '../../platform/disk.ts';
import { homeDir } from '../../platform/places.ts';
import type { LogRef } from '../agent.ts';
import { logsNamed, namedBy } from '../reading/folders.ts';
import type { Origin } from './log.ts';

const HEADER_BYTES = 512;

/** Gemini's variable stands for the user's home folder, and not for its own. */
export const userHome = (): string => namedBy('GEMINI_CLI_HOME')[0] ?? homeDir();

export const home = (): string => join(userHome(), '.gemini');

/** A log's name has only the start of the id. */
export const sessionIn = (log: string): SessionId | undefined =>
  /"sessionId": ?"([\w-]+)"/.exec(readRange(log, 0, HEADER_BYTES).toString())?.[1];

/** Older versions wrote one JSON document. It is listed, so that `doctor` can say that it is not read. */
export const logsIn = (chats: string): LogRef[] =>
  logsNamed(chats, /^(session-.+)\.jsonl?$/).map(({ id, path }) => ({ id: sessionIn(path) ?? id, path }));

export const subagentLogs = ({ id, path }: LogRef): LogRef[] => logsNamed(join(dirname(path), id), /^(.+)\.jsonl$/);

export function originOf(log: string): Origin {
  const folder = dirname(log);
  const parent = basename(folder) === 'chats' ? undefined : basename(folder);
  const project = dirname(parent ? dirname(folder) : folder);
  return { parent, cwd: readText(join(project, '.project_root'))?.replace(/\r?\n$/, '') };
}
