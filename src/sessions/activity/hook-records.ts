// What the agent hooks report: each session's process and end, and calls that its log shows late or never.
import { existsSync } from 'node:fs';
import { basename, extname } from 'node:path';
import type { Action, LogEvent, Outcome } from '../../agents/events.ts';
import { lineChunks } from '../../files/chunks.ts';
import { removeExpired } from '../../files/expiry.ts';
import { appendRecords, readRecord, writeRecord } from '../../files/records.ts';
import { attempt, replaceFile } from '../../files/write.ts';
import { isObject } from '../../model/json.ts';
import type { ProcessRef, SessionId } from '../../model/session.ts';
import { listFolder, readText, statOf } from '../../platform/disk.ts';
import { dataDir } from '../../platform/places.ts';
import { starterOf } from '../caller/agent-evidence.ts';
import { formatWithNames, parseWithNames, type TextStore } from './long-texts.ts';

export interface SessionReport {
  id: SessionId;
  agent: string;
  cwd: string;
  host?: ProcessRef;
  /** The session whose sub-agent it is. */
  parent?: SessionId;
  log?: string;
  ended?: boolean;
  /** It was begun by `/clear`. */
  cleared?: boolean;
}

export interface SessionRecord extends Omit<SessionReport, 'cleared'> {
  /** When it was first heard of, and when it last started, moved to another process or ended. */
  startedAt: number;
  at: number;
  clearedAt?: number;
  /** The session whose command started this agent. */
  starter?: SessionId;
}

const folder = (): string => `${dataDir()}/sessions`;
const recordPath = (id: SessionId): string => `${folder()}/${encodeURIComponent(id)}.json`;
const callsPath = (id: SessionId): string => `${folder()}/${encodeURIComponent(id)}.calls`;

function textsOf(id: SessionId): TextStore {
  const pathOf = (name: string): string => `${folder()}/${encodeURIComponent(id)}.texts/${name}`;
  return {
    keep: (name, text) => existsSync(pathOf(name)) || attempt(() => replaceFile(pathOf(name), text)),
    read: (name) => readText(pathOf(name)),
  };
}

export function readSessionRecord(id: SessionId): SessionRecord | undefined {
  const record = existsSync(recordPath(id)) ? readRecord<SessionRecord>(recordPath(id)) : undefined;
  return record?.id === id && typeof record.cwd === 'string' ? record : undefined;
}

export function recordSession({ cleared, ...report }: SessionReport): void {
  const [old, now] = [readSessionRecord(report.id), Date.now()];
  const { host, ended = false } = report;
  const hasMoved = JSON.stringify(host) !== JSON.stringify(old?.host);
  const log = report.log ?? old?.log;
  if (old && !hasMoved && ended === old.ended && log === old.log && !cleared) return;
  writeRecord(recordPath(report.id), {
    ...report,
    log,
    ended,
    cwd: old?.cwd ?? report.cwd,
    host: ended ? (host ?? old?.host) : host,
    parent: report.parent ?? old?.parent,
    startedAt: old?.startedAt ?? now,
    at: now,
    clearedAt: cleared ? now : old?.clearedAt,
    starter: hasMoved && host ? starterOf(host.pid)?.id : old?.starter,
  } satisfies SessionRecord);
}

export function recordCall({
  session,
  ...call
}: {
  session: SessionId;
  call: string;
  at: number;
  actions: Action[];
}): void {
  const event: LogEvent = { kind: 'call', tool: '', ...call };
  appendRecords(callsPath(session), JSON.parse(formatWithNames(event, textsOf(session))));
}

export function recordCallEnd({
  session,
  ...end
}: {
  session: SessionId;
  call: string;
  at: number;
  outcome: Outcome;
}): void {
  appendRecords(callsPath(session), { kind: 'result', ...end } satisfies LogEvent);
}

export const recordedBytes = (id: SessionId): number => statOf(callsPath(id))?.size ?? 0;

const isCallOrResult = (row: unknown): row is LogEvent =>
  isObject(row) && row.v === 1 && (row.kind === 'result' || (row.kind === 'call' && Array.isArray(row.actions)));

/** A line of the record, and the offset after it. A damaged line has no event. */
export interface RecordedCall {
  event?: LogEvent;
  end: number;
}

export function* recordedCalls(id: SessionId, from: number, to: number): Generator<RecordedCall> {
  let end = from;
  for (const chunk of lineChunks(callsPath(id), from, to)) {
    for (const line of chunk.lines) {
      const event = parseWithNames(line.toString(), textsOf(id));
      yield { event: isCallOrResult(event) ? event : undefined, end: (end += line.length + 1) };
    }
    if (end < chunk.end) yield { end: (end = chunk.end) };
  }
}

const changedAt = (path: string): number => statOf(path)?.mtimeMs ?? 0;

/** A record is replaced by rename, so the folder's time tells whether any has changed. */
export function recordsChangedSince(time: number): SessionRecord[] {
  if (changedAt(folder()) <= time) return [];
  const paths = listFolder(folder()).flatMap((name) => (name.endsWith('.json') ? `${folder()}/${name}` : []));
  return paths.flatMap((path) => (changedAt(path) > time && readRecord<SessionRecord>(path)) || []);
}

/** Removes the records that are older than `age` milliseconds, but for those of the sessions given. */
export function pruneRecords(age: number, kept: SessionId[]): void {
  const spared = new Set(kept.map(encodeURIComponent));
  removeExpired(folder(), age, (path) => !spared.has(basename(path, extname(path))));
}
