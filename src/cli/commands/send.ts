import { PERSON } from '../../queries/inbox.ts';
import { describeSending, send as sendMessage } from '../../queries/send.ts';
import type { Register } from '../command.ts';
import { positiveNumber } from '../numbers.ts';
import { answer } from '../output.ts';
import { currentViewer } from '../viewer.ts';

/** Below the two minutes after which agents commonly stop a shell command. */
const AWAIT_SECONDS = 90;

export const send: Register = (program) =>
  program
    .command('send')
    .description('send a message to a session, which sees it at its next tool call or prompt')
    .argument('<session>', 'a session id, a unique prefix of one, or `person`')
    .argument('<text...>', 'the message')
    .option('--await', 'wait for the answer, and print it')
    .option('--timeout <seconds>', 'how long --await waits', positiveNumber, AWAIT_SECONDS)
    .option('--wake', 'start a model turn in the recipient, if it is a coms peer')
    .option('--json', 'print JSON')
    .action(
      async (
        to: string,
        words: string[],
        options: { await?: boolean; timeout: number; wake?: boolean; json?: boolean },
      ) => {
        const awaitSeconds = options.await ? options.timeout : undefined;
        const message = { to, text: words.join(' '), wake: options.wake, awaitSeconds };
        answer(
          options,
          await sendMessage(currentViewer('send', { session: to === PERSON ? undefined : to }), message),
          describeSending,
        );
      },
    );
