import { join } from 'node:path';
import { removeExpired } from '../files/expiry.ts';
import { keyOf } from '../files/key.ts';
import { attempt, createOnce, removeFile, uniqueName } from '../files/write.ts';
import { Failure } from '../model/failure.ts';
import { listFolder } from '../platform/disk.ts';
import { dataDir } from '../platform/places.ts';
import type { Viewer } from './viewer.ts';

export const MAX_CHARACTERS = 4000;
export const MAX_WAITING = 100;
export const MAX_AWAIT_SECONDS = 3600;
const PER_MINUTE = { messages: 20, posts: 60 };

/** The text of a message, note or entry, trimmed. */
export function checkedText(text: string): string {
  const trimmed = text.trim();
  if (!trimmed) throw new Failure('usage', 'the text is empty.');
  if (trimmed.length <= MAX_CHARACTERS) return trimmed;
  throw new Failure('failed', `the text has ${trimmed.length} characters, and the limit is ${MAX_CHARACTERS}.`, [
    'Put the details in a file and name it.',
  ]);
}

/** Stops two models that answer each other for ever. Each use is a file, so callers at the same time all count. */
export function spendRate({ me, caller, repository }: Viewer, kind: keyof typeof PER_MINUTE): void {
  if (kind === 'posts' && caller.kind === 'person') return;
  const prefix = `${keyOf(`${kind} ${me?.id ?? caller.kind}`)}-`;
  const name = `${prefix}${uniqueName()}`;
  const folders = [dataDir(), repository?.stateDir ?? []].flat().map((place) => join(place, 'rates'));
  const folder = folders.find((each) => attempt(() => createOnce(join(each, name))));
  if (!folder) return;
  removeExpired(folder, 60_000);
  if (listFolder(folder).filter((each) => each.startsWith(prefix)).length <= PER_MINUTE[kind]) return;
  removeFile(join(folder, name));
  throw new Failure('failed', `the limit is ${PER_MINUTE[kind]} ${kind} a minute, and you have reached it.`, [
    'Wait a minute, and say it in one.',
  ]);
}
