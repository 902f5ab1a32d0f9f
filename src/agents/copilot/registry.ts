// A session that is open has an `inuse.<pid>.lock` in its folder. A crash leaves that behind.
import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { listFolder, statOf } from '../../platform/disk.ts';
import { isRunning, processRef, startTimeOf } from '../../platform/processes.ts';
import type { Registered } from '../agent.ts';
import { entriesOf } from '../reading/folders.ts';

/** Some systems give a process's start only to the second. */
const START_SLACK = 2000;

export const logRootOf = (home: string): string => join(home, 'session-state');

export const logIn = (folder: string): string => `${folder}/events.jsonl`;

function readLock(folder: string, name: string): Registered[] {
  const pid = Number(/^inuse\.(\d+)\.lock$/.exec(name)?.[1]);
  const lockedAt = pid ? statOf(join(folder, name))?.mtimeMs : undefined;
  if (lockedAt === undefined) return [];
  const host = processRef(pid);
  // A process that started after the lock was made has only inherited the pid.
  const running = host ? (startTimeOf(host) ?? 0) <= lockedAt + START_SLACK : isRunning({ pid });
  const [id, seen] = [basename(folder), running === true];
  return [{ id, seen, goneUnlessHidden: running === false, host: seen ? host : undefined, startedAt: lockedAt }];
}

export function list(home: string): Registered[] | undefined {
  if (!existsSync(logRootOf(home))) return undefined;
  return entriesOf(logRootOf(home)).flatMap((folder) => {
    const locks = listFolder(folder).flatMap((name) => readLock(folder, name));
    // A session that was resumed after a crash has both locks.
    return locks.find(({ seen }) => seen) ?? locks.slice(0, 1);
  });
}

export const logOf = (home: string, { id }: Registered): string => logIn(join(logRootOf(home), id));
