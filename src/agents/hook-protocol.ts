// The JSON of command hooks, which our plugins speak too, with a few fields of their own.
import { isAbsolute } from 'node:path';
import { isObject } from '../model/json.ts';
import type { SessionId } from '../model/session.ts';
import { realPath } from '../platform/paths.ts';
import type { Fields } from './reading/fields.ts';

export interface HookCall {
  id: string;
  tool: string;
  input: unknown;
  startedAt?: number;
  endedAt?: number;
  /** The shell command that this call stands in for, and that gets no result of its own. */
  replaces?: string;
}

export interface HookEvent {
  /** As the agent names it. */
  name: string;
  kind: 'start' | 'prompt' | 'before' | 'after' | 'end';
  session: SessionId;
  parent?: SessionId;
  cwd: string;
  log?: string;
  /** A plugin names the agent's process. A command hook descends from it. */
  hostPid?: number;
  isCleared: boolean;
  hasFailed: boolean;
  call?: HookCall;
  /** Calls that were not worth starting the gate for, and that the log may not show yet. */
  earlier: HookCall[];
}

export interface HookReply {
  refused: boolean;
  text: string;
}

/** How an agent's hooks differ from the common protocol. */
export interface HookDialect {
  /** Rewrites its payload as a common one. */
  payload(given: Fields): Fields;
  /** Its form of an answer. Undefined where that is the common one. */
  answer?(event: HookEvent, reply: HookReply): object | undefined;
  /** What a hook says before a call reaches the model only as a refusal. */
  dropsNotesBeforeCall?: boolean;
}

const KINDS = new Map<unknown, HookEvent['kind']>([
  ['SessionStart', 'start'],
  ['SubagentStart', 'start'],
  ['UserPromptSubmit', 'prompt'],
  ['PreToolUse', 'before'],
  ['PostToolUse', 'after'],
  ['PostToolUseFailure', 'after'],
  ['SubagentStop', 'end'],
  ['SessionEnd', 'end'],
]);

const textOf = (value: unknown): string | undefined => (typeof value === 'string' && value ? value : undefined);
const numberOf = (value: unknown): number | undefined => (typeof value === 'number' ? value : undefined);

export function parseHookCall(payload: unknown): HookCall | undefined {
  if (!isObject(payload) || typeof payload.tool_name !== 'string') return undefined;
  return {
    id: textOf(payload.tool_use_id) ?? '',
    tool: payload.tool_name,
    input: payload.tool_input,
    startedAt: numberOf(payload.started_at),
    endedAt: numberOf(payload.ended_at),
    replaces: textOf(payload.parent_tool_use_id),
  };
}

/** Undefined for garbage, and for events that we did not ask for. */
export function parseHookEvent(given: unknown, dialect?: HookDialect): HookEvent | undefined {
  if (!isObject(given)) return undefined;
  const payload = dialect?.payload(given) ?? given;
  const name = String(textOf(payload.hook_event_name));
  const [kind, root, cwd] = [KINDS.get(name), textOf(payload.session_id), textOf(payload.cwd)];
  const subagent = textOf(payload.agent_id);
  if (!kind || !root || !cwd || !isAbsolute(cwd) || (name.startsWith('Subagent') && !subagent)) return undefined;
  return {
    name,
    kind,
    session: subagent ?? root,
    parent: subagent ? root : textOf(payload.parent_session_id),
    cwd: realPath(cwd),
    // A sub-agent's payload may name its parent's log.
    log: subagent ? undefined : textOf(payload.transcript_path),
    hostPid: numberOf(payload.host_pid),
    isCleared: payload.source === 'clear',
    hasFailed: name === 'PostToolUseFailure',
    call: parseHookCall(payload),
    earlier: Array.isArray(payload.earlier_calls)
      ? payload.earlier_calls.flatMap((call) => parseHookCall(call) ?? [])
      : [],
  };
}

/** Never says "allow", which would skip the agent's own permission check. */
export function formatHookReply(event: HookEvent, reply: HookReply, dialect?: HookDialect): string {
  const { refused, text } = reply;
  if (!text) return '';
  const answer = refused ? { permissionDecision: 'deny', permissionDecisionReason: text } : { additionalContext: text };
  const common = { hookSpecificOutput: { hookEventName: event.name, ...answer } };
  return `${JSON.stringify(dialect?.answer?.(event, reply) ?? common)}\n`;
}
