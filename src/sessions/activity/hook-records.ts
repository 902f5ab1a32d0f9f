// What the agent hooks report: each session's process and end, and calls that its log shows late or never.
import { existsSync } from 'node:fs';
import type { Action, LogEvent, Outcome } from '../../agents/events.ts';
import { lineChunks } from '../../files/chunks.ts';
import { appendRecords, parseRecord, readRecord, writeRecord } from '../../files/records.ts';
import { removeFile } from '../../files/write.ts';
import type { ProcessRef, SessionId } from '../../model/session.ts';
import { listFolder, statOf } from '../../platform/disk.ts';
import { dataDir } from '../../platform/places.ts';
import { starterOf } from '../caller/agent-evidence.ts';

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
  appendRecords(callsPath(session), { kind: 'call', tool: '', ...call } satisfies LogEvent);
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

/** Each recorded line between two offsets, with the offset after it. A damaged line has no event. */
export function* recordedCalls(id: SessionId, from: number, to: number): Generator<{ event?: LogEvent; end: number }> {
  let end = from;
  for (const chunk of lineChunks(callsPath(id), from, to)) {
    for (const line of chunk.lines) {
      const event = parseRecord<LogEvent>(line.toString());
      const isWhole = event?.kind === 'result' || (event?.kind === 'call' && Array.isArray(event.actions));
      yield { event: isWhole ? event : undefined, end: (end += line.length + 1) };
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

/** Removes the records of sessions that are not among `kept`, and that have not been heard of since then. */
export function pruneRecords(before: number, kept: SessionId[]): void {
  const spared = new Set(kept.flatMap((id) => [recordPath(id), callsPath(id)]));
  for (const path of listFolder(folder()).map((name) => `${folder()}/${name}`)) {
    if (!spared.has(path) && changedAt(path) < before) removeFile(path);
  }
}
