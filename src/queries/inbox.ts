import { setTimeout as sleep } from 'node:timers/promises';
import { readLetters, takeLetter, waitingLetters, wasRead } from '../messages/inbox-files.ts';
import { type Letter } from '../messages/letter.ts';
import { flushOutbox, post, queuedDeliveries } from '../messages/outbox.ts';
import { Failure } from '../model/failure.ts';
import type { SessionId } from '../model/session.ts';
import { wordLetter } from '../wording/letters.ts';
import type { Viewer } from './viewer.ts';

/** The inbox of whoever runs elbowroom at a terminal, so that their messages can be answered. */
export const PERSON = 'person';

const POLL_MILLISECONDS = 200;

export const addressOf = ({ me, isPerson }: Viewer): SessionId | undefined => me?.id ?? (isPerson ? PERSON : undefined);

export function ownAddress(viewer: Viewer): SessionId {
  const address = addressOf(viewer);
  if (address) return address;
  throw new Failure('failed', 'the calling session could not be identified, so it has no inbox.', [
    '`elbowroom whoami` says what is known.',
  ]);
}

/** Takes the caller's unread letters. In a sandbox they may still lie in the outbox, and can only be marked there. */
export function takeLetters(viewer: Viewer, isWanted: (letter: Letter) => boolean = () => true): Letter[] {
  const { repository, config } = viewer;
  const session = ownAddress(viewer);
  if (repository) flushOutbox(repository, config);
  const queued = repository ? queuedDeliveries(repository) : [];
  const queuedAs = (kind: 'letter' | 'receipt'): Letter[] =>
    queued.flatMap((each) => (each.kind === kind && each.session === session ? each.letter : []));
  const unread = new Map([...waitingLetters(session), ...queuedAs('letter')].map((letter) => [letter.id, letter]));
  for (const { id } of queuedAs('receipt')) unread.delete(id);

  return [...unread.values()].filter(isWanted).filter((letter) => {
    if (takeLetter(session, letter)) return true;
    if (wasRead(session, letter)) return false;
    post(repository, config, [{ kind: 'receipt', session, letter }]);
    return true;
  });
}

export const describeLetters = (letters: Letter[]): string => letters.map(wordLetter).join('\n\n') || 'No messages.';

/** The next messages that `from` sends the caller after `since`. Throws if none comes in time. */
export async function awaitAnswer(
  viewer: Viewer,
  { from, since, seconds, signal }: { from: SessionId; since: number; seconds: number; signal?: AbortSignal },
): Promise<Letter[]> {
  const isAnswer = (letter: Letter): boolean => letter.from?.address === from && letter.at >= since;
  const deadline = Date.now() + seconds * 1000;
  for (;;) {
    const taken = takeLetters(viewer, isAnswer);
    // A hook around another of the caller's tool calls may have got there first.
    const answers = taken.length > 0 ? taken : readLetters(ownAddress(viewer)).filter(isAnswer);
    if (answers.length > 0) return answers;
    if (Date.now() >= deadline) {
      throw new Failure('failed', `no answer came within ${seconds} s.`, [
        'The message was sent. A later answer will arrive in your inbox.',
      ]);
    }
    await sleep(POLL_MILLISECONDS);
    signal?.throwIfAborted();
  }
}
