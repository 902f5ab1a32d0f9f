// What set-agent-comm adds to a channel. It calls one a room, and a session's name there its seat.
import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isObject, parseJson } from '../model/json.ts';
import type { Session } from '../model/session.ts';
import { listFolder, readText } from '../platform/disk.ts';
import { isWriterName } from './channel-entry.ts';

type Seat = [name: string, holder: Record<string, unknown>];

/** Making the folder again would reopen the room, and set-agent-comm would then refuse to restore the old one. */
export const isArchived = (room: string): boolean =>
  !existsSync(room) && existsSync(join(dirname(room), '.archive', basename(room)));

const objectsIn = (value: unknown): Seat[] =>
  Object.entries(isObject(value) ? value : {}).filter((entry): entry is Seat => isObject(entry[1]));

function registeredSeats(room: string): Seat[] {
  const registry = parseJson(readText(join(room, '../../registry.json')));
  const projects = objectsIn(isObject(registry) && registry.agents);
  return projects.flatMap(([, { seats }]) => objectsIn(seats)).filter(([name]) => isWriterName(name));
}

/** The name under which set-agent-comm knows a session in a room, if it has one. */
export function seatOf(room: string, { id, host }: Session): string | undefined {
  const seats = registeredSeats(room);
  const writers = listFolder(room).flatMap((file) => (file.endsWith('.md') ? basename(file, '.md') : []));
  const registered =
    seats.find(([, { session }]) => session === id) ??
    // A window keeps its seat through `/clear`, and shares it with its sub-agents.
    seats.find(([name, { owner }]) => host && Number(owner) === host.pid && writers.includes(name));
  if (registered) return registered[0];
  // A seat ends in the start of its session's id, and takes more of it where two would clash.
  const idIn = (name: string): string => /#([\w-]{8,})$/.exec(name)?.[1] ?? '';
  return writers
    .filter((name) => isWriterName(name) && idIn(name) && id.startsWith(idIn(name)))
    .filter((name) => !seats.some(([taken]) => taken === name))
    .sort((a, b) => idIn(b).length - idIn(a).length)[0];
}
