import { z } from 'zod';
import { describeLetters, takeLetters } from '../queries/inbox.ts';
import { MAX_AWAIT_SECONDS, MAX_CHARACTERS } from '../queries/limits.ts';
import { describeSending, send } from '../queries/send.ts';
import { defineTool, type Tool } from './tool.ts';

const sendTool = defineTool({
  name: 'send',
  description: 'Sends a message to another session, which sees it once, at its next tool call or prompt.',
  input: {
    session_id: z.string().describe('An id, or a unique prefix of one.'),
    text: z.string().describe(`At most ${MAX_CHARACTERS} characters.`),
    await_seconds: z.number().min(0).max(MAX_AWAIT_SECONDS).optional().describe('Wait this long for the answer.'),
    wake: z.boolean().default(false).describe('Start a model turn in the recipient, if it is a coms peer.'),
  },
  need: ({ session_id: session }) => ({ session }),
  async run(viewer, { session_id: to, text, await_seconds: awaitSeconds, wake }, signal) {
    return describeSending(await send(viewer, { to, text, awaitSeconds, wake, signal }));
  },
});

const inbox = defineTool({
  name: 'inbox',
  description: 'Takes the messages and warnings that wait for you. Each is shown once.',
  input: {},
  run: (viewer) => describeLetters(takeLetters(viewer)),
});

export const MESSAGE_TOOLS: Tool[] = [sendTool, inbox];
