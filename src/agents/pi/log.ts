import { flatMap } from '../../model/lists.ts';
import type { LogEvent, Outcome } from '../events.ts';
import { runningScript } from '../reading/actions.ts';
import { type Fields, fieldsOf, listOf, numberOf, stringOf, textOf, timeOf } from '../reading/fields.ts';
import type { RowFormat } from '../reading/rows.ts';
import { cutBy } from '../reading/shown.ts';
import { translate } from './tools.ts';

interface State {
  cwd: string;
  /** A fork's older entries are copies. */
  forkedAt: number;
  /** When the model last asked for tools. */
  askedAt: number;
}

const NEWEST_VERSION = 3;
const CUT = /(?:^|\n\n)\[(?:Showing lines (\d+)-(\d+) of|Showing last|Line \d+ is) .*\](?:\n\nCommand .*)?$/;

function callOf({ id, name, arguments: input }: Fields, at: number, { cwd }: State): LogEvent[] {
  if (typeof id !== 'string' || typeof name !== 'string') return [];
  const actions = name === 'codemode' ? runningScript(cwd) : translate(name, input, cwd);
  return [{ kind: 'call', at, call: id, tool: name, actions }];
}

/** A blocked command is an error too, but one without these last words. */
const failureOf = (text: string): Outcome =>
  /Command (exited with code|timed out|aborted)[^\n]*$/m.test(text) ? 'failed' : 'refused';

/** The calls of a `codemode` script are logged only with its result, and without their times. */
function readNested(nested: Fields, at: number, state: State): LogEvent[] {
  const error = stringOf(nested.error);
  const outcome = nested.status === 'ok' ? 'done' : error === undefined ? 'failed' : failureOf(error);
  // Large arguments are left out. The plugin may have recorded them, so an empty call must not replace its record.
  const call = nested.arguments ? callOf(nested, state.askedAt || at, state) : [];
  return [...call, { kind: 'result', at, call: stringOf(nested.id) ?? '', outcome }];
}

function readResult(message: Fields, at: number, state: State): LogEvent[] {
  const { calls, complete } = fieldsOf(message.nestedCalls);
  const text = textOf(message.content);
  const own = message.isError ? failureOf(text) : 'done';
  const outcome = message.toolName !== 'codemode' ? own : complete === false ? 'done' : 'refused';
  return [
    ...flatMap(listOf(calls), (nested) => readNested(nested, at, state)),
    { kind: 'result', at, call: stringOf(message.toolCallId) ?? '', outcome, findings: cutBy(CUT, text) },
  ];
}

function readAssistant({ content, stopReason }: Fields, at: number, state: State): LogEvent[] {
  state.askedAt = at;
  const asked = stopReason === 'aborted' || stopReason === 'error' ? [] : listOf(content);
  const calls = flatMap(asked, (block) => (block.type === 'toolCall' ? callOf(block, at, state) : []));
  const reply: LogEvent = { kind: 'reply', at, text: textOf(content) };
  return calls.length > 0 ? [reply, ...calls] : [reply, { kind: 'turn', at, busy: false }];
}

function read(row: Fields, state: State): LogEvent[] {
  const at = timeOf(row.timestamp);
  if (at === undefined || at < state.forkedAt) return [];
  if (row.type === 'session') {
    state.cwd = stringOf(row.cwd) ?? state.cwd;
    state.forkedAt = row.parentSession ? at : 0;
    return [{ kind: 'about', at, cwd: state.cwd }];
  }
  if (row.type === 'session_info') return [{ kind: 'about', title: stringOf(row.name) }];
  const message = row.type === 'message' ? fieldsOf(row.message) : {};
  if (message.role === 'assistant') return readAssistant(message, at, state);
  if (message.role === 'toolResult') return readResult(message, at, state);
  if (message.role !== 'user') return [];
  return [
    { kind: 'turn', at, busy: true },
    { kind: 'prompt', at, text: textOf(message.content) },
  ];
}

export const format: RowFormat<State> = {
  irrelevant: /^\{[^{]*"message":\{"role":"system"/,
  isNewer: ({ type, version }) => type === 'session' && (numberOf(version) ?? 0) > NEWEST_VERSION,
  start: () => ({ cwd: '/', forkedAt: 0, askedAt: 0 }),
  read,
};
