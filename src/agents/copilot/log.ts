// A session and its sub-agents share one log, in which a sub-agent's rows carry its `agentId`.
import type { SessionId } from '../../model/session.ts';
import type { Findings, LogEvent } from '../events.ts';
import { type Fields, fieldsOf, listOf, numberOf, stringOf, timeOf } from '../reading/fields.ts';
import type { RowFormat } from '../reading/rows.ts';
import { cutBy, linesBetween } from '../reading/shown.ts';
import { callIdOf, translate } from './tools.ts';

interface OpenCall {
  id: string;
  /** The first line that a read asked for. */
  from?: number;
}

interface State {
  cwd: string;
  /** The calls that await their result, by the log's id. */
  open: Record<string, OpenCall>;
  /** The last command that the person typed. */
  typed?: string;
}

const NEWEST_VERSION = 1;
const TOO_LARGE = /^(?:File|Output) too large to read at once/;
const READ_UP_TO = /\n\[Output truncated\. Use view_range=\[(\d+),.*\]\s*$/;
const STILL_RUNNING = /(^|\n)<command [^\n]*(in background|still running)[^\n]*>\s*$/;

function readCall(data: Fields, at: number, state: State): LogEvent[] {
  const [logged, name] = [stringOf(data.toolCallId), stringOf(data.toolName)];
  if (!logged || !name || logged === state.typed) return [];
  const actions = translate(name, data.arguments, state.cwd);
  const [first] = actions;
  const id = callIdOf(actions) ?? logged;
  state.open[logged] = { id, from: first?.kind === 'read' ? first.shown?.[0]?.from : undefined };
  // Other agents join a server's name to its tool's with an underscore, which is what the MCP server looks for.
  const tool = data.mcpToolName ? `${data.mcpServerName}_${data.mcpToolName}` : name;
  return [{ kind: 'call', at, call: id, tool, actions }];
}

function findingsOf({ result, fileEdits }: Fields, { from }: OpenCall): Findings {
  const text = stringOf(fieldsOf(result).content) ?? '';
  const [edit, other] = listOf(fileEdits);
  if (edit) return edit.kind === 'create' && !other ? { before: null } : {};
  const next = READ_UP_TO.exec(text)?.[1];
  if (next) return { shown: linesBetween(from, Number(next) - 1) };
  return { ...cutBy(TOO_LARGE, text), background: STILL_RUNNING.test(text) };
}

function readResult(data: Fields, at: number, state: State): LogEvent[] {
  const logged = String(data.toolCallId);
  const call = state.open[logged];
  if (!call) return [];
  delete state.open[logged];
  const outcome = !data.success ? 'refused' : fieldsOf(data.shellExecution).exitCode ? 'failed' : 'done';
  return [{ kind: 'result', at, call: call.id, outcome, findings: findingsOf(data, call) }];
}

function readOwn({ type, agentId }: Fields, data: Fields, at: number, state: State): LogEvent[] {
  const idle: LogEvent = { kind: 'turn', at, busy: false };
  const text = stringOf(data.content) ?? '';
  switch (type) {
    case 'user.message':
      // What skills and hooks add has a source, as a sub-agent's task does.
      if (data.source && !(agentId && String(data.source).startsWith('agent-'))) return [];
      return [
        { kind: 'turn', at, busy: true },
        { kind: 'prompt', at, text },
      ];
    case 'assistant.message':
      return [{ kind: 'reply', at, text }, listOf(data.toolRequests).length > 0 ? { kind: 'working', at } : idle];
    case 'tool.user_requested':
      state.typed = stringOf(data.toolCallId);
      return [];
    case 'tool.execution_start':
      return readCall(data, at, state);
    case 'tool.execution_complete':
      return readResult(data, at, state);
    case 'session.title_changed':
      return [{ kind: 'about', title: stringOf(data.title) }];
    case 'abort':
    case 'session.error':
    case 'subagent.completed':
    case 'subagent.failed':
      return [idle];
    default:
      return [];
  }
}

/** Reads the rows of `session`, or those of one of its sub-agents. */
export function formatOf(session: SessionId, subagent?: SessionId): RowFormat<State> {
  function read(row: Fields, state: State): LogEvent[] {
    const [at, data] = [timeOf(row.timestamp), fieldsOf(row.data)];
    if (at === undefined) return [];
    if (/^session\.(start|resume|context_changed)$/.test(String(row.type))) {
      state.cwd = stringOf(data.cwd ?? fieldsOf(data.context).cwd) ?? state.cwd;
      return subagent ? [] : [{ kind: 'about', at, cwd: state.cwd }];
    }
    if (row.type === 'subagent.started') {
      if (!subagent) return [{ kind: 'about', subagent: stringOf(row.agentId) }];
      const title = stringOf(data.agentDescription);
      return row.agentId === subagent ? [{ kind: 'about', at, cwd: state.cwd, parent: session, title }] : [];
    }
    return stringOf(row.agentId) === subagent ? readOwn(row, data, at, state) : [];
  }
  return {
    irrelevant: /^\{"type":"(session\.usage|system\.|hook\.|assistant\.(turn_|reasoning))/,
    mayMatter: subagent ? (line) => line.includes(subagent) || line.includes('"cwd":') : undefined,
    isNewer: ({ type, data }) => type === 'session.start' && (numberOf(fieldsOf(data).version) ?? 0) > NEWEST_VERSION,
    start: () => ({ cwd: '/', open: {} }),
    read,
  };
}
