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
import { observeWorktree, observeWritten } from '../engine/observe.ts';
import { type Answer } from '../engine/request.ts';
import { repairGitHooks } from '../git/hooks/repair.ts';
import { takeStatusFrom } from '../git/status-cache.ts';
import { withdrawApprovalAhead } from '../journal/approvals.ts';
import { reviveWatcher, watcherState } from '../journal/watcher-state.ts';
import { postLetter, takeInbox } from '../messages/inbox.ts';
import type { Intent } from '../model/intent.ts';
import { parseJson } from '../model/json.ts';
import { type Caller } from '../model/session.ts';
import type { Worktree } from '../model/worktree.ts';
import { currentScope } from '../platform/scope.ts';
import { wordLetter } from '../wording/letters.ts';
import { PROBE_REFUSAL } from '../wording/probe.ts';
import { describeCall, filesWrittenBy, guardedWorktreeOf, intentsOfCall, reachedWorktree } from './agent-intents.ts';
import { isRecorded, lastUnjudged, noteEarlierReads, noteEnd, noteSession, noteStart } from './agent-records.ts';
import { approveAdd, isShimInstalled, publishShimSetting } from './agent-shim.ts';
import { awaitEarlierCalls, endLatestCall, forgetLatestCall } from './call-order.ts';
import { REFUSED } from './exit.ts';

/** One run of a hook. */
interface HookRun {
  agent: Agent;
  event: HookEvent;
  /** Nobody waits for the answer, and the agent's process is no longer among our ancestors. */
  isBackground: boolean;
  /** The shim is sure to be first on the PATH of the session's commands. */
  hasShim: boolean;
}

interface GuardedRun extends HookRun {
  actions: Action[];
  /** The guarded worktree that the session is in, else one that the call reaches into. */
  worktree: Worktree | undefined;
}

const SILENCE: HookReply = { refused: false, text: '' };

function whereAndWho({ agent, event, worktree }: GuardedRun): { cwd: string; caller: Caller } {
  const cwd = worktree && !guardedWorktreeOf(event.cwd) ? worktree.root : event.cwd;
  return { cwd, caller: { kind: 'agent', agent: agent.name, candidates: [event.session] } };
}

function contextOf(run: GuardedRun): Context {
  const { cwd, caller } = whereAndWho(run);
  return openContext(cwd, caller);
}

function judgeCall(run: GuardedRun, call: HookCall, intents: Intent[]): Answer {
  if (intents.every(({ kind }) => kind === 'read')) return { refused: false };
  const command = describeCall(call.tool, run.actions);
  const { agent, event } = run;
  const variable = agent.variables.session;
  const signature = variable ? { variable, values: [event.session, event.parent ?? []].flat() } : undefined;
  return check({ ...currentScope(), ...whereAndWho(run), gate: 'agent', command, intents, signature });
}

function before(run: GuardedRun, call: HookCall, intents: Intent[]): HookReply {
  const { agent, event, actions, worktree } = run;
  if (call.replaces) noteEnd(event, call.replaces, 'refused');
  noteEarlierReads(agent, event);
  if (worktree && awaitEarlierCalls(worktree, event.session, actions)) takeStatusFrom(undefined);
  // An approval is left over if its command was never run.
  if (worktree && intents.some(({ kind }) => kind === 'git')) withdrawApprovalAhead(worktree);
  const lookedAt = Date.now();
  const { refused, message = '', failedOpen } = judgeCall(run, call, intents);
  // Recorded only now, so that a write is not judged against itself.
  noteStart(event, call, actions);
  if (refused) noteEnd(event, call.id, 'refused');
  if (worktree && refused) forgetLatestCall(worktree, event.session);
  else if (worktree && !failedOpen) approveAdd(worktree, intents, lookedAt);
  return { refused, text: message };
}

function after(run: GuardedRun, call: HookCall): void {
  const { agent, event, actions, worktree } = run;
  if (actions.length === 0) return;
  const unjudged = lastUnjudged(agent, event);
  const startedAt = unjudged?.id === call.id ? unjudged.startedAt : call.startedAt;
  if (startedAt) noteStart(event, call, actions, startedAt);
  noteEnd(event, call.id, event.hasFailed ? 'failed' : 'done', call.endedAt);
  if (!worktree) return;
  endLatestCall(worktree, event.session);
  const isCommand = actions.some(({ kind }) => kind === 'command');
  if (isCommand) withdrawApprovalAhead(worktree);
  if (isCommand && watcherState(worktree).state !== 'running') return observeWorktree(contextOf(run));
  // Even a running watcher may come too late: the repository's own hooks can erase a write a moment after it.
  const written = filesWrittenBy(actions);
  if (written.length > 0) observeWritten(contextOf(run), written);
}

function handle(hookRun: HookRun): HookReply {
  const { agent, event, isBackground, hasShim } = hookRun;
  const { kind, call, cwd } = event;
  const actions = call ? agent.translate(call.tool, call.input, cwd) : [];
  const here = guardedWorktreeOf(cwd);
  const intents = kind === 'before' || !here ? intentsOfCall(actions, hasShim) : [];
  const worktree = here ?? reachedWorktree(intents);
  if (!worktree && !isRecorded(event)) return SILENCE;
  if (kind === 'start' || !isRecorded(event)) publishShimSetting();
  if (!isBackground) noteSession(agent, event);
  if (worktree && kind !== 'end') {
    repairGitHooks(worktree);
    reviveWatcher(worktree);
  }
  const run = { ...hookRun, actions, worktree };
  if (call && kind === 'after') after(run, call);
  return call && kind === 'before' ? before(run, call, intents) : SILENCE;
}

function handleOrFailOpen(run: HookRun): HookReply {
  try {
    return handle(run);
  } catch (error) {
    // Only before a call is there a check that the model should know was skipped.
    const { message = '' } = failOpen(error, { gate: 'agent', cwd: run.event.cwd });
    return run.event.kind === 'before' ? { refused: false, text: message } : SILENCE;
  }
}

/** Adds the session's mail to an answer that the model will hear. What it would not hear waits in its inbox. */
function withMail({ agent, event, isBackground }: HookRun, { refused, text }: HookReply): HookReply {
  if (isBackground || event.kind === 'start' || event.kind === 'end') return SILENCE;
  const worktree = guardedWorktreeOf(event.cwd);
  if (event.kind === 'before' && !refused && agent.hooks.dialect?.dropsNotesBeforeCall) {
    if (text) postLetter(worktree, event.session, { text });
    return SILENCE;
  }
  const parts = [text, ...takeInbox(event.session, worktree, wordLetter)].map((part) => part.trimEnd());
  return { refused, text: parts.filter(Boolean).join('\n\n') };
}

function answerProbe(file: string): HookReply {
  appendFileSync(file, 'agent\n');
  return { refused: true, text: PROBE_REFUSAL };
}

/** Usage: agent <name> [--background] [--shim], with the payload on standard input. */
export function agentGate([name = '', ...flags]: string[]): number {
  const agent = agentNamed(name);
  const event = parseHookEvent(parseJson(readFileSync(0, 'utf8')), agent?.hooks.dialect);
  if (!agent || !event) return 0;
  const hasShim = flags.includes('--shim') && isShimInstalled();
  const run = { agent, event, isBackground: flags.includes('--background'), hasShim };
  const probe = process.env.ELBOWROOM_PROBE;
  const reply = probe ? answerProbe(probe) : withMail(run, handleOrFailOpen(run));
  writeFileSync(1, formatHookReply(event, reply, agent.hooks.dialect));
  return reply.refused ? REFUSED : 0;
}
