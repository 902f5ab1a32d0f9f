// The gate behind the hooks and plugins of every agent. It answers in JSON, since only that reaches the model.
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import type { Agent } from '../agents/agent.ts';
import type { Action } from '../agents/events.ts';
import {
  formatHookReply,
  parseHookEvent,
  type HookCall,
  type HookEvent,
  type HookReply,
} from '../agents/hook-protocol.ts';
import { agentNamed } from '../agents/index.ts';
import { check } from '../engine/check.ts';
import { openContext, type Context } from '../engine/context.ts';
import { failOpen } from '../engine/fail-open.ts';
import { observeWorktree } from '../engine/observe.ts';
import { type Answer } from '../engine/request.ts';
import { reviveWatcher, watcherState } from '../journal/watcher-state.ts';
import { takeInbox } from '../messages/inbox.ts';
import type { Intent } from '../model/intent.ts';
import { parseJson } from '../model/json.ts';
import { type Caller } from '../model/session.ts';
import type { Worktree } from '../model/worktree.ts';
import { currentScope } from '../platform/scope.ts';
import { describeCall, guardedWorktreeOf, intentsOfCall, reachedWorktree } from './agent-intents.ts';
import { isRecorded, lastUnjudged, noteEarlierReads, noteEnd, noteSession, noteStart } from './agent-records.ts';
import { REFUSED } from './exit.ts';

interface Firing {
  agent: Agent;
  event: HookEvent;
  actions: Action[];
  /** The guarded worktree that the session is in, else one that the call reaches into. */
  worktree: Worktree | undefined;
}

const SILENCE: HookReply = { refused: false, text: '' };

function whereAndWho({ agent, event, worktree }: Firing): { cwd: string; caller: Caller } {
  const cwd = worktree && !guardedWorktreeOf(event.cwd) ? worktree.root : event.cwd;
  return { cwd, caller: { kind: 'agent', agent: agent.name, candidates: [event.session] } };
}

function contextOf(firing: Firing): Context {
  const { cwd, caller } = whereAndWho(firing);
  return openContext(cwd, caller);
}

function judgeCall(firing: Firing, call: HookCall, intents: Intent[]): Answer {
  if (intents.every(({ kind }) => kind === 'read')) return { refused: false };
  const command = describeCall(call.tool, firing.actions);
  return check({ ...currentScope(), ...whereAndWho(firing), gate: 'agent', command, intents });
}

function before(firing: Firing, call: HookCall, intents: Intent[]): HookReply {
  const { agent, event, actions } = firing;
  if (call.replaces) noteEnd(event, call.replaces, 'refused');
  noteEarlierReads(agent, event);
  const { refused, message = '' } = judgeCall(firing, call, intents);
  // Recorded only now, so that a write is not judged against itself.
  noteStart(event, call, actions);
  if (refused) noteEnd(event, call.id, 'refused');
  return { refused, text: message };
}

function after(firing: Firing, call: HookCall): void {
  const { event, actions, worktree } = firing;
  if (actions.length === 0) return;
  const unjudged = lastUnjudged(event);
  const startedAt = unjudged?.id === call.id ? unjudged.startedAt : call.startedAt;
  if (startedAt) noteStart(event, call, actions, startedAt);
  noteEnd(event, call.id, event.hasFailed ? 'failed' : 'done', call.endedAt);
  const isCommand = actions.some(({ kind }) => kind === 'command');
  if (isCommand && worktree && watcherState(worktree).state !== 'running') observeWorktree(contextOf(firing));
}

function handle(agent: Agent, event: HookEvent, isBackground: boolean): HookReply {
  const { kind, call, cwd } = event;
  const actions = call ? agent.translate(call.tool, call.input, cwd) : [];
  const intents = kind === 'before' ? intentsOfCall(actions) : [];
  const worktree = guardedWorktreeOf(cwd) ?? reachedWorktree(intents);
  if (!worktree && !isRecorded(event)) return SILENCE;
  // In the background, the agent's process is no longer among our ancestors.
  if (!isBackground) noteSession(agent, event);
  if (worktree && kind !== 'end') reviveWatcher(worktree);
  const firing = { agent, event, actions, worktree };
  if (call && kind === 'after') after(firing, call);
  return call && kind === 'before' ? before(firing, call, intents) : SILENCE;
}

function handleOrFailOpen(agent: Agent, event: HookEvent, isBackground: boolean): HookReply {
  try {
    return handle(agent, event, isBackground);
  } catch (error) {
    // Only before a call is there a check that the model should know was skipped.
    const { message = '' } = failOpen(error, { gate: 'agent', cwd: event.cwd });
    return event.kind === 'before' ? { refused: false, text: message } : SILENCE;
  }
}

function answer(event: HookEvent, reply: HookReply): number {
  writeFileSync(1, formatHookReply(event, reply));
  return reply.refused ? REFUSED : 0;
}

/** Usage: agent <name> [--background], with the payload on standard input. Nobody reads a background answer. */
export function agentGate([name = '', mode]: string[]): number {
  const agent = agentNamed(name);
  const event = parseHookEvent(parseJson(readFileSync(0, 'utf8')));
  if (!agent || !event) return 0;
  const probe = process.env.ELBOWROOM_PROBE;
  if (probe) {
    appendFileSync(probe, 'agent\n');
    return answer(event, {
      refused: true,
      text: 'elbowroom: blocked [probe]: `elbowroom doctor` is testing the hook.',
    });
  }
  const isBackground = mode === '--background';
  const { refused, text } = handleOrFailOpen(agent, event, isBackground);
  const isHeard = !isBackground && event.kind !== 'start' && event.kind !== 'end';
  const mail = isHeard ? takeInbox(event.session, guardedWorktreeOf(event.cwd)) : [];
  const all = [text, ...mail].map((part) => part.trimEnd()).filter(Boolean);
  return answer(event, { refused, text: all.join('\n\n') });
}
