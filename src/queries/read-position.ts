// How far a reader has got in each writer's file of a channel.
import { join } from 'node:path';
import { keyOf } from '../files/key.ts';
import { readRecord, writeRecord } from '../files/records.ts';
import { attempt } from '../files/write.ts';
import type { Entry } from '../messages/channel-entry.ts';
import { isObject } from '../model/json.ts';
import { dataDir } from '../platform/places.ts';
import type { Viewer } from './viewer.ts';

/** The last entry read. Not a byte offset, which saving the file with other line ends would move. */
interface Mark {
  count: number;
  at: string;
  key: string;
}

/** By the path of the writer's file. */
export type Position = Record<string, Mark | undefined>;

const keyOfEntry = (entry: Entry): string => keyOf(JSON.stringify(entry));

export const markAt = (entries: Entry[], last: Entry): Mark => ({
  count: entries.indexOf(last) + 1,
  at: last.at,
  key: keyOfEntry(last),
});

export function entriesAfter(entries: Entry[], mark: Mark | undefined): Entry[] {
  if (!mark) return entries;
  const keys = entries.map(keyOfEntry);
  const index = keys[mark.count - 1] === mark.key ? mark.count - 1 : keys.indexOf(mark.key);
  // The entry is gone if the file was rewritten, and has changed if it was read half-written.
  return index >= 0 ? entries.slice(index + 1) : entries.filter(({ at }) => !(Date.parse(at) < Date.parse(mark.at)));
}

/** The second place is for a reader whose sandbox forbids the first. */
const pathsOf = ({ repository }: Viewer, channel: string, reader: string): string[] =>
  [dataDir(), repository?.stateDir ?? []]
    .flat()
    .map((place) => join(place, 'read-positions', `${keyOf(`${channel} ${reader}`)}.json`));

export function loadPosition(viewer: Viewer, channel: string, reader: string): Position {
  const [newest] = pathsOf(viewer, channel, reader)
    .flatMap((path) => readRecord<{ at: number; position: Position }>(path) ?? [])
    .sort((a, b) => b.at - a.at);
  return isObject(newest?.position) ? newest.position : {};
}

export function savePosition(viewer: Viewer, channel: string, reader: string, position: Position): void {
  pathsOf(viewer, channel, reader).some((path) => attempt(() => writeRecord(path, { at: Date.now(), position })));
}
