// Both formats: `item_completed` rows, and the older one in which commands show only as calls and their output.
import { fileURLToPath } from 'node:url';
import type { Action, LogEvent, Outcome } from '../events.ts';
import { runningScript } from '../reading/actions.ts';
import { type Fields, fieldsOf, numberOf, stringOf, textOf, timeOf, unpacked } from '../reading/fields.ts';
import type { RowFormat } from '../reading/rows.ts';
import { cutBy } from '../reading/shown.ts';
import { actionsOfChanges, isOnDisk } from './file-changes.ts';
import { runningCommand, translate } from './tools.ts';

type Result = Extract<LogEvent, { kind: 'result' }>;

interface State {
  cwd: string;
  /** Rows below this ordinal replay a parent's history. Set by the first header. */
  firstOwnRow?: number;
  /** The calls that await their output. `reported` ones have had an item, which says more than the output will. */
  open: Record<string, { kind: 'script' | 'tool' | 'reported'; since: number; results: Result[] }>;
}

const CUT = /\u2026\d+ (?:tokens|chars) truncated\u2026|\n\[\.\.\. omitted \d+ of \d+ lines \.\.\.\]\n/;

/** A Windows drive is written `file:///C:/`, whatever system reads the log. */
const folderOf = (cwd: string | undefined): string | undefined =>
  cwd?.startsWith('file:') ? fileURLToPath(cwd, { windows: /^file:\/{3}[a-z]:/i.test(cwd) }) : cwd;

function readHeader(header: Fields, at: number, state: State): LogEvent[] {
  if (state.firstOwnRow !== undefined) return [];
  state.firstOwnRow = numberOf(header.subagent_history_start_ordinal) ?? 0;
  state.cwd = stringOf(header.cwd) ?? state.cwd;
  const spawn = fieldsOf(fieldsOf(fieldsOf(header.source).subagent).thread_spawn);
  return [{ kind: 'about', at, cwd: state.cwd, parent: stringOf(header.parent_thread_id ?? spawn.parent_thread_id) }];
}

/** A call and its result, from one row that is written when all is over. */
function reported(
  state: State,
  id: unknown,
  span: [number, number],
  tool: string,
  actions: Action[],
  outcome: Outcome,
): LogEvent[] {
  if (typeof id !== 'string') return [];
  const [start, end] = span;
  const own = Object.hasOwn(state.open, id) ? state.open[id] : undefined;
  if (own) own.kind = 'reported';
  // A short command's logged start is really its end. It began when the script did, or when the step before it ended.
  const script = Object.values(state.open).findLast(({ kind }) => kind === 'script');
  const at = Math.min(start, (own ?? script)?.since ?? start);
  if (script) script.since = end;
  const result: Result = { kind: 'result', at: end, call: id, outcome };
  (own ?? script)?.results.push(result);
  return [{ kind: 'call', at, call: id, tool, actions }, result];
}

function readPatch(patch: Fields, id: unknown, at: number, state: State): LogEvent[] {
  const all = actionsOfChanges(patch.changes, state.cwd);
  const actions = patch.status === 'failed' || patch.success === false ? all.filter(isOnDisk) : all;
  const outcome = patch.status === 'declined' || actions.length === 0 ? 'refused' : 'done';
  return reported(state, id, [at, at], 'apply_patch', actions, outcome);
}

function readItem({ item: given, started_at_ms: start }: Fields, at: number, state: State): LogEvent[] {
  const item = fieldsOf(given);
  if (item.type === 'UserMessage') return [{ kind: 'prompt', at, text: textOf(item.content) }];
  if (item.type === 'AgentMessage') return [{ kind: 'reply', at, text: textOf(item.content) }];
  if (item.type === 'FileChange') return readPatch(item, item.id, at, state);
  if (item.type !== 'CommandExecution' || item.source === 'user_shell') return [];
  const actions = runningCommand(state.cwd, item.command, folderOf(stringOf(item.cwd)));
  const outcome = item.status === 'declined' ? 'refused' : item.exit_code ? 'failed' : 'done';
  return reported(state, item.id, [numberOf(start) ?? at, at], 'exec_command', actions, outcome);
}

function readCall(call: string, payload: Fields, at: number, state: State): LogEvent[] {
  const tool = stringOf(payload.name) ?? '';
  // In code mode the call is JavaScript, and what it does is logged only afterwards.
  const isScript = tool === 'exec';
  state.open[call] = { kind: isScript ? 'script' : 'tool', since: at, results: [] };
  const actions = isScript
    ? runningScript(state.cwd)
    : translate(tool, payload.input ?? unpacked(payload.arguments), state.cwd);
  return [{ kind: 'call', at, call, tool, actions }];
}

function readOutput(call: string, payload: Fields, at: number, state: State): LogEvent[] {
  const { kind, results = [] } = state.open[call] ?? {};
  delete state.open[call];
  const text = textOf(payload.output);
  const cut = cutBy(CUT, text);
  // An item has a command's whole output. Only this row shows how much of it the model got.
  const amended = cut.isCutShort ? results.map((result) => ({ ...result, findings: cut })) : [];
  if (kind === 'reported') return amended;
  if (kind === 'script')
    return [...amended, { kind: 'result', at, call, outcome: 'refused', confirms: !text.startsWith('Script running') }];
  const [head = ''] = text.split('\nOutput:', 1);
  const background = /^Process running/m.test(head);
  const code = /^(?:Process exited with code|Exit code:) (-?\d+)|"exit_code":(-?\d+)/m.exec(head);
  const hasRun = background || code !== null || /^Wall time:/m.test(head);
  const outcome = !hasRun ? 'refused' : Number(code?.[1] ?? code?.[2] ?? 0) === 0 ? 'done' : 'failed';
  return [{ kind: 'result', at, call, outcome, findings: { background, ...cut } }];
}

function read(row: Fields, state: State): LogEvent[] {
  const [at, payload] = [timeOf(row.timestamp), fieldsOf(row.payload)];
  if (at === undefined) return [];
  if (row.type === 'session_meta') return readHeader(payload, at, state);
  if ((numberOf(row.ordinal) ?? Infinity) < (state.firstOwnRow ?? 0)) return [];
  if (row.type === 'turn_context') {
    state.cwd = stringOf(payload.cwd) ?? state.cwd;
    return [{ kind: 'about', cwd: state.cwd }];
  }
  const call = stringOf(payload.call_id) ?? '';
  switch (payload.type) {
    case 'task_started':
    case 'task_complete':
    case 'turn_aborted':
      state.open = {};
      return [{ kind: 'turn', at, busy: payload.type === 'task_started' }];
    case 'item_completed':
      return readItem(payload, at, state);
    case 'user_message':
    case 'agent_message':
      return [{ kind: payload.type === 'user_message' ? 'prompt' : 'reply', at, text: textOf(payload.message) }];
    case 'patch_apply_end':
      return readPatch(payload, call, at, state);
    case 'function_call':
    case 'custom_tool_call':
      return readCall(call, payload, at, state);
    case 'function_call_output':
    case 'custom_tool_call_output':
      return readOutput(call, payload, at, state);
    default:
      return [];
  }
}

export const format: RowFormat<State> = {
  irrelevant:
    /^\{[^{]*"type":"(token_usage_record|world_state|compacted)"|^\{[^{]*\{"type":"(token_count|reasoning|message)"/,
  start: () => ({ cwd: '/', open: {} }),
  read,
};
