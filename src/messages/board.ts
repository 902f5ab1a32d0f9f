// The board is shared with agent-cross-session-mcp, so its format is not ours to version or extend.
import { join } from 'node:path';
import { sharedBoardPath } from '../agents/board.ts';
import type { Config } from '../config/config.ts';
import { isObject, parseJson } from '../model/json.ts';
import { readText } from '../platform/disk.ts';
import { realPath } from '../platform/paths.ts';
import { dataDir } from '../platform/places.ts';
import { environment } from '../platform/scope.ts';
import { appendBoardLine, hasBoardLine } from './board-file.ts';

export interface Note {
  at: number;
  /** Null: anonymous. */
  sessionId: string | null;
  cwd: string | null;
  text: string;
}

/** Resolved, so that compaction replaces the file and not a symlink to it. */
export const boardPath = (config: Config): string =>
  realPath(environment().CROSS_SESSION_BOARD || config.board || sharedBoardPath() || join(dataDir(), 'board.jsonl'));

export function asNote(value: unknown): Note | undefined {
  if (!isObject(value) || typeof value.text !== 'string' || !Number.isFinite(value.at)) return undefined;
  const stringOrNull = (field: unknown): string | null => (typeof field === 'string' ? field : null);
  return { ...value, sessionId: stringOrNull(value.sessionId), cwd: stringOrNull(value.cwd) } as Note;
}

/** In file order, without blank, torn and foreign lines. `trim` also takes off a byte order mark. */
export const parseBoard = (text: string): Note[] =>
  text.split(/[\r\n]/).flatMap((line) => asNote(parseJson(line.trim())) ?? []);

/** The newest note first. `since` is a time. */
export function readBoard(config: Config, { limit, since = -Infinity }: { limit: number; since?: number }): Note[] {
  return parseBoard(readText(boardPath(config)) ?? '')
    .filter((note) => note.at >= since)
    .reverse()
    .slice(0, limit);
}

/** With `isRetry`, a note that an earlier try got through is not written again. */
export function appendNote(config: Config, { at, sessionId, cwd, text }: Note, isRetry: boolean): void {
  const path = boardPath(config);
  const line = JSON.stringify({ at, sessionId, cwd, text: text.trim() });
  if (!isRetry || !hasBoardLine(path, line)) appendBoardLine(path, line);
}
