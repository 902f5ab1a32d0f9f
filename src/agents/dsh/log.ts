// Formats v0 to v4.
import { realPath } from '../../platform/paths.ts';
import type { Findings, LogEvent, Outcome } from '../events.ts';
import { replacement, running, runningScript } from '../reading/actions.ts';
import { type Fields, fieldsOf, listOf, numberOf, stringOf, textOf, timeOf, unpacked } from '../reading/fields.ts';
import type { RowFormat } from '../reading/rows.ts';
import { cutBy, linesFrom } from '../reading/shown.ts';
import { folderAfterCommand, SHELL_RESET } from './shell.ts';
import { translate } from './tools.ts';

interface State {
  cwd: string;
  /** A fork begins with its parent's rows: this many up to v1, and later all that are older than the fork itself. */
  seedLength: number;
  forkedAt: number;
  /** The `run_code` calls in flight whose code shows no way of writing but through tools, which are logged. */
  toolScripts: string[];
  hasPreset?: boolean;
  /** Where the persistent shell stands, if it has left `cwd`, and the call that it is running. */
  shellFolder?: string;
  shellCall?: { call: string; text: string };
}

const NEWEST_VERSION = 4;
const CUT = /\n\[output truncated; full output: |<response clipped><NOTE>| Full formatted result stored at: .*\)$/;

function readHeader(header: Fields, state: State): LogEvent[] {
  const [at, cwd] = [timeOf(header.createdAt), stringOf(header.cwd)];
  state.cwd = cwd ?? state.cwd;
  state.hasPreset = Boolean(header.agentPreset);
  state.seedLength = numberOf(header.seedLength) ?? 0;
  state.forkedAt = header.isSeeded ? (at ?? 0) : 0;
  return [
    { kind: 'about', at, cwd, parent: header.origin === 'subagent' ? stringOf(header.parentSession) : undefined },
  ];
}

function readCall(call: unknown, data: Fields, at: number, state: State): LogEvent[] {
  const tool = stringOf(data.name);
  if (typeof call !== 'string' || !tool) return [];
  const { command, description } = tool === 'bash' ? fieldsOf(unpacked(data.arguments)) : ({} as Fields);
  // The usual shell demands a description, and the persistent one takes none.
  if (state.hasPreset && typeof command === 'string' && description === undefined) {
    state.shellCall = { call, text: command };
    return [{ kind: 'call', at, call, tool, actions: running(state.shellFolder ?? state.cwd, command) }];
  }
  if (tool !== 'run_code')
    return [{ kind: 'call', at, call, tool, actions: translate(tool, data.arguments, state.cwd) }];
  if (!/\bfs\b|child_process/.test(JSON.stringify(data.arguments) ?? '')) state.toolScripts.push(call);
  return [{ kind: 'call', at, call, tool, actions: runningScript(state.cwd) }];
}

function shownBy({ offset, lines, totalLines }: Fields, text: string): Findings {
  if (!Array.isArray(lines)) return cutBy(CUT, text);
  return lines.length === totalLines ? {} : { shown: lines.length > 0 ? linesFrom(offset, lines.length) : [] };
}

function findingsOf(meta: Fields, text: string, cwd: string): Findings {
  const hunks = listOf(meta.diffs).flatMap(({ oldText, newText }) => replacement(oldText ?? '', newText));
  const patched = meta.stopped ? [...text.matchAll(/^[AMD] (.+)$/gm)] : undefined;
  return {
    before: /^<content>\nCreated file/m.test(text) ? null : undefined,
    hunks: hunks.length > 0 ? hunks : undefined,
    only: patched?.map(([, path = '']) => realPath(cwd, path)),
    ...shownBy(meta, text),
  };
}

function followShell({ text: command }: { text: string }, result: Fields, text: string, state: State): void {
  const wasReset = result.isError ? /abort|cancel/i.test(text) : text.includes(SHELL_RESET);
  if (wasReset) state.shellFolder = undefined;
  else if (!result.isError) state.shellFolder = folderAfterCommand(state.shellFolder ?? state.cwd, command);
  state.shellCall = undefined;
}

function readResult(call: unknown, result: Fields, meta: unknown, at: number, state: State): LogEvent[] {
  if (typeof call !== 'string') return [];
  const text = textOf(result.content);
  if (state.shellCall?.call === call) followShell(state.shellCall, result, text, state);
  const leavesNoTrace = state.toolScripts.includes(call);
  state.toolScripts = state.toolScripts.filter((other) => other !== call);
  const hasFailed = /\[exit code: -?[1-9]\d*\]\s*$/.test(text.slice(-40)) && fieldsOf(meta).lines === undefined;
  const outcome: Outcome = result.isError || leavesNoTrace ? 'refused' : hasFailed ? 'failed' : 'done';
  return [{ kind: 'result', at, call, outcome, findings: findingsOf(fieldsOf(meta), text, state.cwd) }];
}

function read(row: Fields, state: State): LogEvent[] {
  if (row.type === 'session') return readHeader(row, state);
  const [at, data] = [timeOf(row.time), fieldsOf(row.data)];
  if (row.type === 'working-directory/change') {
    state.cwd = stringOf(data.cwd) ?? state.cwd;
    return [{ kind: 'about', cwd: state.cwd }];
  }
  if (at === undefined || at < state.forkedAt || (numberOf(row.seq) ?? Infinity) < state.seedLength) return [];
  // Pruning appends a shortened copy of an earlier row.
  if (fieldsOf(row.surfaceOp).op === 'replace') return [];
  const message = fieldsOf(data.message);
  switch (row.type) {
    case 'agent-preset/selected':
      Object.assign(state, { hasPreset: true, shellFolder: undefined });
      return [];
    case 'session/end-seed':
      // This marks a fork or a resume, either of which has a new shell.
      state.shellFolder = undefined;
      return data.inherited ? [{ kind: 'replayed' }] : [];
    case 'session/title':
      // A fallback title is only the start of the first prompt.
      return fieldsOf(data.source).kind === 'fallback' ? [] : [{ kind: 'about', title: stringOf(data.title) }];
    case 'turn/start':
    case 'turn/end':
      return [{ kind: 'turn', at, busy: row.type === 'turn/start' }];
    case 'user/message':
      return fieldsOf(data.source).kind === 'user' ? [{ kind: 'prompt', at, text: textOf(data.content) }] : [];
    case 'assistant/message':
      return [{ kind: 'reply', at, text: textOf(message.content) }];
    case 'tool/call':
    case 'tool/code-dispatch-start':
    case 'tool/ptc-dispatch-start':
      return readCall(data.subCallId ?? data.callId, data, at, state);
    case 'tool/code-dispatch':
    case 'tool/ptc-dispatch':
      return readResult(data.subCallId, data, data.meta, at, state);
    case 'tool/result': {
      // Before v4 the result is wrapped in a block.
      const result = listOf(message.content).find(({ type }) => type === 'tool-result') ?? message;
      return readResult(fieldsOf(message.source).callId, result, data.meta, at, state);
    }
    default:
      return [];
  }
}

export const format: RowFormat<State> = {
  irrelevant: /^\{"type":"(assistant\/chunk|request\/|step\/|agent\/|system\/)/,
  isNewer: ({ type, version }) => type === 'session' && (numberOf(version) ?? 0) > NEWEST_VERSION,
  start: () => ({ cwd: '/', seedLength: 0, forkedAt: 0, toolScripts: [] }),
  read,
};
