import { flatMap } from '../../model/lists.ts';
import type { Action, LogEvent, Outcome } from '../events.ts';
import { type Fields, fieldsOf, listOf, stringOf, timeOf, unpacked } from '../reading/fields.ts';
import { findingsOfDisplay, textOfParts } from '../reading/gemini-family.ts';
import type { RowFormat } from '../reading/rows.ts';
import { cutBy } from '../reading/shown.ts';
import { translate } from './tools.ts';

interface State {
  cwd?: string;
  /** What each call that awaits its result does. */
  open: Record<string, Action[]>;
}

const CUT = /^Showing lines (\d+)-(\d+) of .* total lines\.\n|^(?:<persisted-output>\n)?Tool output was too large/;

function readCall(given: Fields, at: number, state: State): LogEvent[] {
  // A tool that the model had to look up first is called through `tool_call`.
  const wrapped = given.name === 'tool_call' ? fieldsOf(given.args) : undefined;
  const [call, tool] = [stringOf(given.id), stringOf((wrapped ?? given).name)];
  if (!call || !tool) return [];
  const actions = translate(tool, wrapped ? unpacked(wrapped.arguments) : given.args, state.cwd ?? '/');
  state.open[call] = actions;
  return [{ kind: 'call', at, call, tool, actions }];
}

/** A denial is an error too, but one that reports nothing of a run. */
function outcomeOf({ error }: Fields, { executionStatus }: Fields): Outcome {
  if (error === undefined) return 'done';
  const hasRun = /\nExit Code: |^Command (timed out|was cancelled)|^Tool output was too large/.test(String(error));
  return hasRun && executionStatus !== 'not_started' ? 'failed' : 'refused';
}

function readResult({ id: call, response: given }: Fields, result: Fields, at: number, state: State): LogEvent[] {
  if (typeof call !== 'string') return [];
  const response = fieldsOf(given);
  const output = stringOf(response.output ?? response.error) ?? '';
  const findings = {
    ...findingsOfDisplay(state.open[call] ?? [], fieldsOf(result.resultDisplay), output),
    ...cutBy(CUT, output),
  };
  delete state.open[call];
  return [{ kind: 'result', at, call, outcome: outcomeOf(response, result), findings }];
}

function readMessage(row: Fields, at: number, state: State): LogEvent[] {
  const parts = listOf(fieldsOf(row.message).parts);
  const text = textOfParts(parts);
  switch (row.type) {
    case 'user':
      if ((row.provenance ?? 'real_user') !== 'real_user') return [{ kind: 'working', at }];
      return [
        { kind: 'turn', at, busy: true },
        { kind: 'prompt', at, text },
      ];
    case 'assistant': {
      const calls = flatMap(parts, ({ functionCall }) => readCall(fieldsOf(functionCall), at, state));
      const reply: LogEvent = { kind: 'reply', at, text };
      // A sub-agent's calls come in a row of their own, after one that may be empty.
      if (calls.length > 0 || (!text && row.isSidechain)) return [reply, { kind: 'working', at }, ...calls];
      state.open = {};
      return [reply, { kind: 'turn', at, busy: false }];
    }
    case 'tool_result':
      return flatMap(parts, (part) =>
        readResult(fieldsOf(part.functionResponse), fieldsOf(row.toolCallResult), at, state),
      );
    default:
      return row.subtype === 'custom_title'
        ? [{ kind: 'about', title: stringOf(fieldsOf(row.systemPayload).customTitle) }]
        : [];
  }
}

function read(row: Fields, state: State): LogEvent[] {
  const [at, cwd] = [timeOf(row.timestamp), stringOf(row.cwd)];
  if (at === undefined) return [];
  const parent = row.isSidechain && row.agentId ? stringOf(row.sessionId) : undefined;
  const about: LogEvent[] = cwd && cwd !== state.cwd ? [{ kind: 'about', cwd, parent }] : [];
  state.cwd = cwd ?? state.cwd;
  return row.forkedFrom ? about : [...about, ...readMessage(row, at, state)];
}

export const format: RowFormat<State> = { start: () => ({ open: {} }), read };
