// How far a session's log has been read, and what came of it. This is the one file per session that every gate reads.
// Its second line, the newest entries, is parsed only on demand.
import type { Cursor } from '../../agents/agent.ts';
import { isObject, parseJson } from '../../model/json.ts';
import type { Session } from '../../model/session.ts';
import type { Summary } from './fold.ts';
import type { LastChanges } from './last-changes.ts';
import type { Unread } from './log-parts.ts';
import type { Page, Places } from './pages.ts';

export interface LogState {
  summary: Summary;
  /** The log that `cursor` points into, and its stamp once all of it was read. */
  path?: string;
  stamp?: string;
  cursor?: Cursor;
  /** The start of the log, where a gate has left that out. */
  unread?: Unread;
  /** How much of the hooks' record of calls has been read. */
  recorded: number;
  /** Sealed pages, which never change. */
  pages: Page[];
  sealedPlaces: Places;
  recent?: Page;
  places: Places;
  lastChanges?: LastChanges;
  inFlight?: Session['inFlight'];
}

export const emptyLogState = (): LogState => ({ summary: {}, recorded: 0, pages: [], sealedPlaces: {}, places: {} });

export const formatLogState = (state: LogState, recent: string): string => `${JSON.stringify(state)}\n${recent}\n`;

/** Undefined for a file that is damaged or cut short. */
export function parseLogState(bytes: Buffer | undefined): { state: LogState; recent: Buffer } | undefined {
  const split = bytes?.indexOf('\n') ?? -1;
  if (!bytes || split < 0 || bytes.toString('latin1', bytes.length - 2) !== ']\n') return undefined;
  const state = parseJson(bytes.toString('utf8', 0, split));
  const isWhole =
    isObject(state) && [state.summary, state.places, state.sealedPlaces].every(isObject) && Array.isArray(state.pages);
  return isWhole ? { state: state as unknown as LogState, recent: bytes.subarray(split + 1) } : undefined;
}
