// A message is appended again, under the same id, each time that one of its tool calls moves on.
import { flatMap } from '../../model/lists.ts';
import type { SessionId } from '../../model/session.ts';
import type { LogEvent, Outcome } from '../events.ts';
import { type Fields, fieldsOf, listOf, stringOf, timeOf } from '../reading/fields.ts';
import { findingsOfDisplay, textOfParts } from '../reading/gemini-family.ts';
import type { RowFormat } from '../reading/rows.ts';
import { cutBy } from '../reading/shown.ts';
import { translate } from './tools.ts';

/** What the place of a log says, and its rows do not. */
export interface Origin {
  cwd?: string;
  parent?: SessionId;
}

interface State extends Origin {
  /** When the newest message was first written. */
  newestAt: number;
  /** The calls that await a result, and those of the newest message that have one. */
  open: string[];
  ended: string[];
}

const NOT_A_PROMPT = /^(<session_context>|I ran the following shell command:)/;
const CUT =
  /^\s*(?:<\w+>\s*)?(?:IMPORTANT: The file content has been truncated\.\nStatus: Showing lines (\d+)-(\d+)|Output too large\. Showing|<tool_output_masked>)/;
const BACKGROUND = /^(<\w+>\s*)?Command (moved to|is running in) background/;
const FAILED =
  /\n(Exit Code|Signal): \S+(\nBackground PIDs: .*)?\nProcess Group PGID: |^(<\w+>\s*)?Command was (automatically )?cancelled/;

export const hasEnded = ({ status }: Fields): boolean => ['success', 'error', 'cancelled'].includes(String(status));

function outcomeOf({ name, status }: Fields, output: string): Outcome {
  const isCommand = name === 'run_shell_command';
  if (status === 'success') return isCommand && FAILED.test(output) ? 'failed' : 'done';
  // A call that was declined is `cancelled` too, but has no output.
  return isCommand && status === 'cancelled' && output ? 'failed' : 'refused';
}

function readCall(toolCall: Fields, at: number, state: State): LogEvent[] {
  const [call, tool] = [stringOf(toolCall.id), stringOf(toolCall.name)];
  if (!call || !tool) return [];
  const isOpen = state.open.includes(call);
  if (isOpen ? !hasEnded(toolCall) : at < state.newestAt || state.ended.includes(call)) return [];
  const actions = translate(tool, toolCall.args, state.cwd ?? '/');
  const start: LogEvent[] = [
    { kind: 'working', at },
    { kind: 'call', at, call, tool, actions },
  ];
  if (!hasEnded(toolCall)) {
    state.open.push(call);
    return start;
  }
  state.open = state.open.filter((other) => other !== call);
  state.ended.push(call);
  const endedAt = timeOf(toolCall.timestamp) ?? at;
  const output = stringOf(fieldsOf(fieldsOf(listOf(toolCall.result)[0]?.functionResponse).response).output) ?? '';
  const findings = {
    ...findingsOfDisplay(actions, fieldsOf(toolCall.resultDisplay), output),
    ...cutBy(CUT, output),
    background: BACKGROUND.test(output),
  };
  const result: LogEvent = { kind: 'result', at: endedAt, call, outcome: outcomeOf(toolCall, output), findings };
  // A sub-agent ends with `complete_task`, and says nothing after it.
  const endsTurn = tool === 'complete_task' ? toolCall.status === 'success' : toolCall.status === 'cancelled';
  return endsTurn ? [...start, result, { kind: 'turn', at: endedAt, busy: false }] : [...start, result];
}

function readMessage(row: Fields, at: number, state: State): LogEvent[] {
  if (at > state.newestAt) Object.assign(state, { newestAt: at, ended: [] });
  const calls = flatMap(listOf(row.toolCalls), (call) => readCall(call, at, state));
  const [id, text] = [stringOf(row.id), textOfParts(row.content)];
  if (at < state.newestAt || !text) return calls;
  const idle: LogEvent = { kind: 'turn', at, busy: false };
  if (row.type === 'gemini')
    return [{ kind: 'reply', at, id, text }, ...(listOf(row.toolCalls).length ? calls : [idle])];
  if (row.type !== 'user') return row.type === 'error' || text === 'Request cancelled.' ? [idle] : [];
  if (NOT_A_PROMPT.test(text)) return [];
  return [
    { kind: 'turn', at, busy: true },
    { kind: 'prompt', at, id, text },
  ];
}

function read(row: Fields, state: State): LogEvent[] {
  const { cwd, parent } = state;
  if (row.sessionId) return [{ kind: 'about', at: timeOf(row.startTime), cwd, parent }];
  // A sub-agent's summary is its answer.
  if (row.$set) return parent ? [] : [{ kind: 'about', title: stringOf(fieldsOf(row.$set).summary) }];
  const at = timeOf(row.timestamp);
  return at === undefined ? [] : readMessage(row, at, state);
}

export const formatOf = (origin: () => Origin): RowFormat<State> => ({
  irrelevant: /^\{"\$(patch|rewindTo|set":\{"(messages"|lastUpdated":"[^"]*"\}))|^\{[^{]*\{"functionResponse"/,
  start: () => ({ ...origin(), newestAt: 0, open: [], ended: [] }),
  read,
});
