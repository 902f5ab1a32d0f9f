// Gemini's hooks name neither the call nor the sub-agent that makes it. Its logs show both by the time that a hook runs.
import { isDeepStrictEqual } from 'node:util';
import { readRange, splitLines } from '../../files/chunks.ts';
import { parseJson } from '../../model/json.ts';
import { statOf } from '../../platform/disk.ts';
import type { LogRef } from '../agent.ts';
import type { HookDialect } from '../hook-protocol.ts';
import { type Fields, fieldsOf, listOf, stringOf } from '../reading/fields.ts';
import { hasEnded } from './log.ts';
import { sessionIn, subagentLogs } from './places.ts';
import { translate } from './tools.ts';

const TAIL_BYTES = 1024 * 1024;

const COMMON_NAMES: Record<string, string> = {
  BeforeAgent: 'UserPromptSubmit',
  BeforeTool: 'PreToolUse',
  AfterTool: 'PostToolUse',
};

function awaitedCalls(log: string): Fields[] {
  const size = statOf(log)?.size ?? 0;
  const rows = splitLines(readRange(log, Math.max(0, size - TAIL_BYTES), size));
  const last = rows.findLast((row) => row.includes('"toolCalls":'));
  return listOf(fieldsOf(parseJson(last?.toString())).toolCalls).filter((call) => !hasEnded(call));
}

function identify({ tool_name: tool, tool_input: input, cwd }: Fields, own: LogRef): Fields {
  const actionsOf = (name: unknown, args: unknown): unknown[] => translate(String(name), args, String(cwd));
  const actions = actionsOf(tool, input);
  for (const log of actions.length > 0 ? [own, ...subagentLogs(own)] : []) {
    const call = awaitedCalls(log.path).find(({ name, args }) => isDeepStrictEqual(actionsOf(name, args), actions));
    if (call) return { tool_use_id: call.id, agent_id: log === own ? undefined : log.id };
  }
  return {};
}

function payload(given: Fields): Fields {
  const [event, path] = [String(given.hook_event_name), stringOf(given.transcript_path)];
  // After a resume, the start has the right id with a log that does not stay, and later events have it the other way round.
  if (event === 'SessionStart') return given.source === 'resume' ? { ...given, transcript_path: undefined } : given;
  const id = (path && sessionIn(path)) || stringOf(given.session_id);
  return {
    ...given,
    ...(id && path && identify(given, { id, path })),
    session_id: id,
    hook_event_name: fieldsOf(given.tool_response).error ? 'PostToolUseFailure' : (COMMON_NAMES[event] ?? event),
  };
}

export const dialect: HookDialect = {
  payload,
  answer: ({ kind }, { refused, text }) =>
    refused
      ? { decision: 'deny', reason: text }
      : {
          hookSpecificOutput: {
            hookEventName: kind === 'prompt' ? 'BeforeAgent' : 'AfterTool',
            additionalContext: text,
          },
        },
  dropsNotesBeforeCall: true,
};
