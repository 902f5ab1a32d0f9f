// What the agent hooks know sooner or better than the logs: a session's process and end, and its calls.
import { existsSync } from 'node:fs';
import type { Agent } from '../agents/agent.ts';
import type { Action, Outcome } from '../agents/events.ts';
import { parseHookEvent, type HookCall, type HookEvent } from '../agents/hook-protocol.ts';
import { DAY, removeExpired } from '../files/expiry.ts';
import { attempt, removeFile, replaceFile } from '../files/write.ts';
import { parseJson } from '../model/json.ts';
import { readText, statOf } from '../platform/disk.ts';
import { pathIn } from '../platform/paths.ts';
import { dataDir } from '../platform/places.ts';
import { recordCall, recordCallEnd, recordSession } from '../sessions/activity/hook-records.ts';
import { hostOfHook } from '../sessions/live/agent-processes.ts';
import { effectsOf } from '../shell/effects.ts';

const markerFolder = (): string => pathIn(dataDir(), 'hooked');
/** Tells hooks/agent-hook that the session is recorded. The script stores in it the last call that it did not pass on. */
const markerOf = ({ session }: HookEvent): string =>
  pathIn(markerFolder(), encodeURIComponent(session).replace(/^\./, '%2E'));

export const isRecorded = (event: HookEvent): boolean => existsSync(markerOf(event));

export function noteSession(agent: Agent, event: HookEvent): void {
  const { kind, session: id, cwd, parent, log, isCleared: cleared } = event;
  const ended = kind === 'end';
  if (isRecorded(event) ? kind === 'before' || kind === 'after' : ended) return;
  attempt(() => {
    recordSession({ id, agent: agent.name, cwd, parent, log, host: hostOfHook(agent, event.hostPid), cleared, ended });
    if (ended) removeFile(markerOf(event));
    else if (!isRecorded(event)) replaceFile(markerOf(event), '');
    if (kind === 'start') removeExpired(markerFolder(), 30 * DAY);
  });
}

export function noteStart({ session }: HookEvent, call: HookCall, actions: Action[], at = Date.now()): void {
  if (call.id && actions.length > 0) attempt(() => recordCall({ session, call: call.id, at, actions }));
}

export function noteEnd({ session }: HookEvent, call: string, outcome: Outcome, at = Date.now()): void {
  if (call) attempt(() => recordCallEnd({ session, call, at, outcome }));
}

/** The last call that hooks/agent-hook let by, and when. After a NUL comes what is left of longer ones. */
export function lastUnjudged(agent: Agent, event: HookEvent): HookCall | undefined {
  const payload = readText(markerOf(event))?.split('\0')[0];
  const call = parseHookEvent(parseJson(payload), agent.hooks.dialect)?.call;
  return call && { ...call, startedAt: Math.floor(statOf(markerOf(event))?.mtimeMs ?? Date.now()) };
}

const onlyReads = (action: Action): boolean => {
  if (action.kind !== 'command') return action.kind === 'read';
  const { reads, couldWrite } = effectsOf(action.text, action.cwd);
  return reads.length > 0 && !couldWrite;
};

/** A write is judged by what its writer has read, and the log may not show the latest reads yet. */
export function noteEarlierReads(agent: Agent, event: HookEvent): void {
  const last = lastUnjudged(agent, event);
  if (last) attempt(() => replaceFile(markerOf(event), ''));
  for (const call of last ? [last] : event.earlier) {
    const actions = agent.translate(call.tool, call.input, event.cwd);
    if (actions.length === 0 || !actions.every(onlyReads)) continue;
    noteStart(event, call, actions, call.startedAt);
    noteEnd(event, call.id, 'done', call.endedAt ?? call.startedAt);
  }
}
