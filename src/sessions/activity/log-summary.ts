// The one file per session that every gate reads. Its second line, the newest entries, is parsed only on demand.
import type { Cursor } from '../../agents/agent.ts';
import { isObject, parseJson } from '../../model/json.ts';
import type { Session } from '../../model/session.ts';
import type { Summary } from './fold.ts';
import type { Page, Places } from './pages.ts';

export interface Head {
  summary: Summary;
  /** The log that `cursor` points into, and its stamp once all of it was read. */
  path?: string;
  stamp?: string;
  cursor?: Cursor;
  /** How much of the hooks' record of calls has been read. */
  recorded: number;
  /** Sealed pages, which never change. */
  pages: Page[];
  sealedPlaces: Places;
  recent?: Page;
  places: Places;
  inFlight?: Session['inFlight'];
}

export const emptyHead = (): Head => ({ summary: {}, recorded: 0, pages: [], sealedPlaces: {}, places: {} });

export const formatHead = (head: Head, recent: string): string => `${JSON.stringify(head)}\n${recent}\n`;

/** Undefined for a file that is damaged or cut short. */
export function parseHead(bytes: Buffer | undefined): { head: Head; recent: Buffer } | undefined {
  const split = bytes?.indexOf('\n') ?? -1;
  if (!bytes || split < 0 || bytes.toString('latin1', bytes.length - 2) !== ']\n') return undefined;
  const head = parseJson(bytes.toString('utf8', 0, split));
  const isWhole =
    isObject(head) && [head.summary, head.places, head.sealedPlaces].every(isObject) && Array.isArray(head.pages);
  return isWhole ? { head: head as unknown as Head, recent: bytes.subarray(split + 1) } : undefined;
}
