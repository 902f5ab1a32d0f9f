// Parts are updated in place, so the cursor is a time, and a part may be read more than once.
import { parseJson } from '../../model/json.ts';
import type { Batch, Cursor, Log, LogRef } from '../agent.ts';
import type { Findings, LogEvent } from '../events.ts';
import { type Fields, fieldsOf, numberOf, stringOf } from '../reading/fields.ts';
import { linesBetween } from '../reading/shown.ts';
import { type Query, stampOf, withDatabase } from './database.ts';
import { translate } from './tools.ts';

/** Pruning updates parts long after they ended. Those have been read already. */
const SETTLED_MILLISECONDS = 5000;
const PERSONS_COMMAND = 'The following tool was executed by the user';

const SESSION = 'SELECT directory, title, parent_id, time_created FROM session WHERE id = ?';
// A fork's copied messages keep their old times.
const PARTS = `
  SELECT part.id, part.time_created, part.time_updated,
    json_remove(part.data, '$.state.output', '$.state.metadata.output', '$.state.metadata.display.text',
      '$.state.attachments') AS data,
    message.data ->> 'role' AS role, message.data ->> 'parentID' AS prompt
  FROM part JOIN message ON message.id = part.message_id
  WHERE part.session_id = ? AND part.time_updated >= ? AND message.time_created >= ?
    AND json_valid(part.data) AND json_valid(message.data) AND part.data ->> 'type' IN ('text', 'tool')
  ORDER BY part.time_created, part.id`;
const LAST_MESSAGE = `
  SELECT time_created, json_remove(data, '$.summary') AS data FROM message
  WHERE session_id = ? AND time_created >= ? AND json_valid(data) ORDER BY time_created DESC, id DESC LIMIT 1`;
const PERSONS_PART = 'SELECT 1 FROM part WHERE message_id = ? AND instr(data, ?) AND instr(data, \'"synthetic":true\')';

const dataOf = (row: Fields | undefined): Fields => fieldsOf(parseJson(stringOf(row?.data)));

function findingsOf({ exists, truncated, display }: Fields): Findings {
  if (exists === false) return { before: null };
  const { lineStart, lineEnd } = fieldsOf(display);
  return truncated ? { isCutShort: true, shown: lineEnd ? linesBetween(lineStart, lineEnd) : undefined } : {};
}

function readTool({ callID: call, tool, state: given }: Fields, cwd: string, settled: number): LogEvent[] {
  const state = fieldsOf(given);
  const [at, end] = [numberOf(fieldsOf(state.time).start), numberOf(fieldsOf(state.time).end)];
  if (typeof call !== 'string' || typeof tool !== 'string' || at === undefined || (end ?? Infinity) < settled)
    return [];
  const start: LogEvent = { kind: 'call', at, call, tool, actions: translate(tool, state.input, cwd) };
  if (end === undefined) return [start];
  const metadata = fieldsOf(state.metadata);
  const outcome = metadata.exit || metadata.interrupted ? 'failed' : state.status === 'error' ? 'refused' : 'done';
  return [start, { kind: 'result', at: end, call, outcome, findings: findingsOf(metadata) }];
}

function readText(row: Fields, part: Fields, settled: number): LogEvent[] {
  const at = Number(row.time_created);
  if (part.synthetic || (numberOf(fieldsOf(part.time).end) ?? at) < settled) return [];
  const [id, text] = [stringOf(row.id), stringOf(part.text) ?? ''];
  if (row.role !== 'user') return [{ kind: 'reply', at, id, text }];
  // `opencode run` puts its prompt in quotes.
  return [{ kind: 'prompt', at, id, text: text.replace(/^"(.*)"$/s, '$1') }];
}

function turnOf(last: Fields | undefined): LogEvent[] {
  if (!last) return [];
  const message = dataOf(last);
  const completed = numberOf(fieldsOf(message.time).completed);
  const busy = completed === undefined || (message.finish === 'tool-calls' && !message.error);
  return [busy ? { kind: 'working', at: Number(last.time_created) } : { kind: 'turn', at: completed, busy }];
}

function readSession(query: Query, id: string, since: number): Batch | undefined {
  const [session] = query(SESSION, id);
  if (!session) return undefined;
  const [createdAt, cwd] = [Number(session.time_created), stringOf(session.directory) ?? '/'];
  const rows = query(PARTS, id, since, createdAt);
  const settled = Math.max(createdAt, since - SETTLED_MILLISECONDS);
  const parts = rows.flatMap((row) => {
    const part = dataOf(row);
    if (part.type === 'text') return readText(row, part, settled);
    const isPersons = part.tool === 'bash' && query(PERSONS_PART, String(row.prompt), PERSONS_COMMAND).length > 0;
    return isPersons ? [] : readTool(part, cwd, settled);
  });
  const about: LogEvent = {
    kind: 'about',
    at: createdAt,
    cwd,
    title: stringOf(session.title),
    parent: stringOf(session.parent_id),
  };
  const offset = rows.reduce((latest, row) => Math.max(latest, Number(row.time_updated) || 0), since);
  return { events: [about, ...parts, ...turnOf(query(LAST_MESSAGE, id, createdAt)[0])], cursor: { offset, mark: '' } };
}

export const openSession = ({ id, path }: LogRef): Log => ({
  path,
  stamp: stampOf(path),
  continues: () => true,
  *read(cursor: Cursor | undefined): Generator<Batch> {
    const batch = withDatabase(path, (query) => readSession(query, id, cursor?.offset ?? 0));
    if (batch) yield batch;
  },
});
