import { flatMap } from '../../model/lists.ts';
import type { Findings, LogEvent, Outcome } from '../events.ts';
import { type Fields, fieldsOf, listOf, numberOf, stringOf, textOf, timeOf } from '../reading/fields.ts';
import { firstChangedLine } from '../reading/patch.ts';
import type { RowFormat } from '../reading/rows.ts';
import { cutBy, linesFrom } from '../reading/shown.ts';
import { translate } from './tools.ts';

interface State {
  /** Where the shell is: `cd` persists, and `call-started` rows do not say. */
  cwd?: string;
  /** The user has named the session, which outranks a generated title. */
  named?: boolean;
}

/** What the user typed for Claude Code itself, a person's `!command` included, and what came of it. */
const NOT_A_PROMPT = /^\s*<(command-|local-command-|bash-|task-notification|system-reminder)/;

const CUT = /^<persisted-output>|\n\.\.\. \[\d+ (?:lines|characters) truncated\] \.\.\.(?:\n|$)/;

function callOf(id: unknown, { name, input }: Fields, at: number, state: State, exact?: boolean): LogEvent[] {
  if (typeof id !== 'string' || typeof name !== 'string') return [];
  return [{ kind: 'call', at, call: id, tool: name, actions: translate(name, input, state.cwd ?? '/'), exact }];
}

function shownBy(block: Fields, result: Fields): Findings {
  const { startLine, numLines, totalLines } = fieldsOf(result.file);
  if (numLines === undefined) return cutBy(CUT, textOf(block.content));
  return numLines === totalLines ? {} : { shown: numLines ? linesFrom(startLine, numLines) : [] };
}

function findingsOf(block: Fields, row: Fields): Findings {
  const result = fieldsOf(row.toolUseResult);
  const [hunk] = listOf(result.structuredPatch);
  const [start, notebook] = [numberOf(hunk?.oldStart), stringOf(result.updated_file)];
  return {
    // `originalFile` is null for a large file too, so only the kind of write shows that a file is new.
    before: (result.type ?? row.toolResultWriteKind) === 'create' ? null : stringOf(result.originalFile),
    line: start && Array.isArray(hunk?.lines) ? firstChangedLine(start, hunk.lines) : undefined,
    change: notebook ? { kind: 'write', content: notebook, before: stringOf(result.original_file) } : undefined,
    background: Boolean(result.backgroundTaskId),
    ...shownBy(block, result),
  };
}

function outcomeOf(block: Fields, row: Fields): Outcome {
  if (!block.is_error) return 'done';
  const hasRun = /^(Error: )?(Exit code|Command (timed out|was aborted)|\[Request interrupted)/.test(
    textOf(block.content),
  );
  return hasRun && !row.toolDenialKind ? 'failed' : 'refused';
}

function readUser(row: Fields, at: number): LogEvent[] {
  const { content } = fieldsOf(row.message);
  const results = flatMap(listOf(content), (block): LogEvent[] => {
    const call = block.type === 'tool_result' && stringOf(block.tool_use_id);
    return call ? [{ kind: 'result', at, call, outcome: outcomeOf(block, row), findings: findingsOf(block, row) }] : [];
  });
  const text = textOf(content);
  if (text.startsWith('[Request interrupted')) return [...results, { kind: 'turn', at, busy: false }];
  if (results.length > 0 || row.isMeta || row.isCompactSummary || !text) return results;
  if (text.startsWith('<command-name>/clear<')) return [{ kind: 'about', clearedAt: at }];
  return NOT_A_PROMPT.test(text)
    ? []
    : [
        { kind: 'turn', at, busy: true },
        { kind: 'prompt', at, text },
      ];
}

function readAssistant(row: Fields, at: number, state: State): LogEvent[] {
  if (row.requestSessionId && row.requestSessionId !== row.sessionId) return [{ kind: 'replayed' }];
  const { content, stop_reason: stop } = fieldsOf(row.message);
  const calls = flatMap(listOf(content), (block) =>
    block.type === 'tool_use' ? callOf(block.id, block, at, state) : [],
  );
  const isOver = calls.length === 0 && typeof stop === 'string' && !/^(tool_use|pause_turn)$/.test(stop);
  const events: LogEvent[] = [{ kind: 'reply', at, text: textOf(content) }, ...calls];
  return isOver ? [...events, { kind: 'turn', at, busy: false }] : events;
}

function read(row: Fields, state: State): LogEvent[] {
  if (row.type === 'custom-title') {
    state.named = true;
    return [{ kind: 'about', title: stringOf(row.customTitle) }];
  }
  if (row.type === 'ai-title') return state.named ? [] : [{ kind: 'about', title: stringOf(row.aiTitle) }];
  const at = timeOf(row.timestamp);
  if (at === undefined) return [];
  if (row.type === 'call-started') return callOf(row.toolUseId, row, at, state, true);
  if (row.type !== 'user' && row.type !== 'assistant') return [];

  const cwd = stringOf(row.cwd);
  const parent = row.isSidechain && row.agentId ? stringOf(row.sessionId) : undefined;
  const about: LogEvent[] = state.cwd === undefined ? [{ kind: 'about', cwd, parent }] : [];
  state.cwd = cwd ?? state.cwd;
  return [...about, ...(row.type === 'user' ? readUser(row, at) : readAssistant(row, at, state))];
}

export const format: RowFormat<State> = {
  irrelevant:
    /^\{"type":"(api-request|file-history|progress|summary|queue-operation|last-prompt|(permission-)?mode)|^\{[^{]*"attachment":\{/,
  start: () => ({}),
  read,
};
