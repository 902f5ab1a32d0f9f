import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import type { SampleEvent, SampleFormat } from '../sample-format.ts';

const TOOLS = { edit: 'edit', command: 'bash' };

function message(event: SampleEvent): object {
  if (event.kind === 'prompt') return { role: 'user', content: [{ type: 'text', text: event.text }] };
  const { id, call } = event;
  const name = TOOLS[call.kind];
  if (event.kind === 'result') {
    const text = event.failed ? `${event.output}\n\nCommand exited with code 1` : event.output;
    return {
      role: 'toolResult',
      toolCallId: id,
      toolName: name,
      content: [{ type: 'text', text }],
      isError: event.failed,
    };
  }
  const input =
    call.kind === 'edit'
      ? { path: call.path, edits: [{ oldText: call.from, newText: call.to }] }
      : { command: call.text };
  return { role: 'assistant', content: [{ type: 'toolCall', id, name, arguments: input }], stopReason: 'toolUse' };
}

export const sample: SampleFormat = {
  agent: 'pi',
  processTitle: 'pi',
  logPath: ({ home, cwd, id }) =>
    join(home, '.pi/agent/sessions', `-${cwd.replaceAll('/', '-')}--`, `sample_${id}.jsonl`),
  header: ({ id, cwd }, timestamp) => [{ type: 'session', version: 3, id, timestamp, cwd }],
  row: (_, event, timestamp) => ({ type: 'message', id: randomUUID().slice(0, 8), timestamp, message: message(event) }),
  environment: (session) => ({
    AI_AGENT: 'pi',
    PI_CODING_AGENT: 'true',
    PI_SESSION_ID: session.id,
    PI_SESSION_FILE: sample.logPath(session),
  }),
};
