// A waiting letter is `inbox/<session>/<id>.json`, which the sh hooks look for. Reading moves it to `read/` below that.
import { existsSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { DAY, removeExpired } from '../files/expiry.ts';
import { readRecord, writeRecord } from '../files/records.ts';
import { attempt, makeFolder, removeFile } from '../files/write.ts';
import type { SessionId } from '../model/session.ts';
import { listFolder } from '../platform/disk.ts';
import { dataDir } from '../platform/places.ts';
import { isLetter, type Letter } from './letter.ts';

const KEEP_READ = 7 * DAY;

const inboxOf = (session: SessionId): string =>
  join(dataDir(), 'inbox', encodeURIComponent(session).replace(/^\./, '%2E'));
const readFolderOf = (session: SessionId): string => join(inboxOf(session), 'read');
const waitingPath = (session: SessionId, { id }: Letter): string => join(inboxOf(session), `${id}.json`);
const readPath = (session: SessionId, { id }: Letter): string => join(readFolderOf(session), `${id}.json`);

function lettersIn(folder: string): Letter[] {
  const names = listFolder(folder).filter((name) => name.endsWith('.json'));
  return names.sort().flatMap((name) => {
    const letter = readRecord(join(folder, name));
    if (isLetter(letter) && name === `${letter.id}.json`) return [letter];
    // Left in place, a damaged file would make the hooks start Node on every tool call.
    attempt(() => renameSync(join(folder, name), join(folder, `${name}.damaged`)));
    return [];
  });
}

export const waitingLetters = (session: SessionId): Letter[] => lettersIn(inboxOf(session));

export const readLetters = (session: SessionId): Letter[] => lettersIn(readFolderOf(session));

export const wasRead = (session: SessionId, letter: Letter): boolean => existsSync(readPath(session, letter));

/** Does nothing if the letter has been there before. */
export function deposit(session: SessionId, letter: Letter): void {
  if (existsSync(waitingPath(session, letter)) || wasRead(session, letter)) return;
  writeRecord(waitingPath(session, letter), letter);
}

/** True for the one caller that moved the letter out of the waiting ones. */
export function takeLetter(session: SessionId, letter: Letter): boolean {
  return attempt(() => {
    makeFolder(readFolderOf(session));
    removeExpired(readFolderOf(session), KEEP_READ);
    renameSync(waitingPath(session, letter), readPath(session, letter));
  });
}

/** Records that a letter was read from inside a sandbox, whether or not it has reached the inbox yet. */
export function markRead(session: SessionId, letter: Letter): void {
  writeRecord(readPath(session, letter), letter);
  removeFile(waitingPath(session, letter));
}
