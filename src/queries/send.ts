import { type ComsResponse, findComsPeers, promptComsPeer, type Prompted } from '../agents/coms.ts';
import { waitingLetters } from '../messages/inbox-files.ts';
import { postLetter } from '../messages/inbox.ts';
import { type Letter, type Sender } from '../messages/letter.ts';
import { Failure } from '../model/failure.ts';
import type { Session } from '../model/session.ts';
import { printable } from '../model/text.ts';
import { wordLetter } from '../wording/letters.ts';
import { addressOf, awaitAnswer, describeLetters, ownAddress, PERSON } from './inbox.ts';
import { checkedText, MAX_AWAIT_SECONDS, MAX_WAITING, spendRate } from './limits.ts';
import { receiptFor } from './receipt.ts';
import type { Viewer } from './viewer.ts';

export interface Message {
  to: string;
  text: string;
  /** Start a model turn in the recipient, where it offers a way to. */
  wake?: boolean;
  /** How long to wait for an answer. */
  awaitSeconds?: number;
  signal?: AbortSignal;
}

export interface Sending {
  /** What became of the message. */
  receipt: string;
  /** Empty unless they were awaited. */
  answers: Letter[];
}

function senderOf(viewer: Viewer): Sender {
  const unnamed = viewer.isPerson ? 'a terminal on this machine' : 'an unidentified session';
  return { address: addressOf(viewer), name: viewer.me ? viewer.nameOf(viewer.me) : unnamed };
}

/** An ended session's messages go to whoever took over its work. */
function recipientOf(viewer: Viewer, name: string): Session {
  const named = viewer.resolve(name);
  const recipient = viewer.sessions.holder(named.id) ?? named;
  if (recipient.id === viewer.me?.id) throw new Failure('failed', `a message to "${name}" would come back to you.`);
  return recipient;
}

function whenRead(recipient: Session | undefined): string {
  if (!recipient) return 'They see it when they run `elbowroom inbox`.';
  if (recipient.status === 'ended') return 'That session has ended, and sees it only if it is resumed.';
  if (recipient.hooked) return 'It sees the message at its next tool call or prompt.';
  return 'No elbowroom hook has run in that session, so it may see the message only when it checks its inbox.';
}

async function wake(
  viewer: Viewer,
  recipient: Session | undefined,
  { text, awaitSeconds }: Message,
  fail: (failure: Failure) => void,
): Promise<Prompted> {
  const peer = recipient && (await findComsPeers([recipient])).get(recipient.id);
  if (!peer) return { obstacle: 'it is no coms peer' };
  const name = viewer.nameOf(recipient);
  // The response becomes a letter, so that it is awaited, shown and kept like any other answer.
  const keep = (response: ComsResponse): void => {
    if ('error' in response) fail(new Failure('failed', printable(`${name} was woken, but failed: ${response.error}`)));
    else postLetter(viewer.repository, ownAddress(viewer), { ...response, from: { address: recipient.id, name } });
  };
  const from = senderOf(viewer);
  const onResponse = awaitSeconds === undefined ? undefined : keep;
  return promptComsPeer(peer, {
    prompt: wordLetter({ from, text }),
    senderName: from.name,
    cwd: viewer.cwd,
    onResponse,
  });
}

/** Leaves the message in the recipient's inbox unless it has been woken with it, and says which it was. */
function hand(viewer: Viewer, recipient: Session | undefined, text: string, woken: Prompted | undefined): string {
  const name = recipient ? viewer.nameOf(recipient) : 'the person at the terminal';
  if (woken && !woken.obstacle) return printable(`Woke ${name} with the message.`);
  const posted = postLetter(viewer.repository, recipient?.id ?? PERSON, { text, from: senderOf(viewer) });
  const receipt = `${receiptFor(posted, `Sent to ${name}.`)} ${whenRead(recipient)}`;
  return woken?.obstacle ? `${receipt} It was not woken: ${printable(woken.obstacle)}.` : receipt;
}

export async function send(viewer: Viewer, message: Message): Promise<Sending> {
  const { to, awaitSeconds: seconds, signal } = message;
  const text = checkedText(message.text);
  const recipient = to === PERSON ? undefined : recipientOf(viewer, to);
  const address = recipient?.id ?? PERSON;
  if (seconds !== undefined) {
    ownAddress(viewer);
    if (seconds > MAX_AWAIT_SECONDS) throw new Failure('usage', `the longest wait is ${MAX_AWAIT_SECONDS} s.`);
  }
  if (waitingLetters(address).length >= MAX_WAITING) {
    throw new Failure('failed', `that inbox holds ${MAX_WAITING} unread messages, which is the limit.`);
  }
  spendRate(viewer, 'messages');

  const since = Date.now();
  const waiting = new AbortController();
  const woken = message.wake
    ? await wake(viewer, recipient, { ...message, text }, (why) => waiting.abort(why))
    : undefined;
  try {
    const receipt = hand(viewer, recipient, text, woken);
    if (seconds === undefined) return { receipt, answers: [] };
    const stopped = AbortSignal.any([waiting.signal, ...(signal ? [signal] : [])]);
    return { receipt, answers: await awaitAnswer(viewer, { from: address, since, seconds, signal: stopped }) };
  } finally {
    woken?.stopListening?.();
  }
}

export const describeSending = ({ receipt, answers }: Sending): string =>
  answers.length > 0 ? describeLetters(answers) : receipt;
