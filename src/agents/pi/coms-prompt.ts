// The socket protocol of pi's coms extension. A prompt starts a turn, whose last words go to the sender's own socket.
import { randomInt } from 'node:crypto';
import { listenForLines } from '../../platform/listen.ts';
import { askSocket } from '../../platform/socket.ts';
import { type ComsPeer, comsRoot } from './coms.ts';

const ACK_MILLISECONDS = 2000;
const ULID_DIGITS = '0123456789ABCDEFGHJKMNPQRSTVWXYZ';
const PIPE = String.raw`\\.\pipe\pi-coms-`;

export type ComsResponse = { text: string } | { error: string };

export interface ComsPrompt {
  prompt: string;
  senderName: string;
  cwd: string;
  /** Without this, nobody listens for the response. */
  onResponse?: (response: ComsResponse) => void;
}

export interface Prompted {
  /** Why the peer was not woken, if it was not. */
  obstacle?: string;
  stopListening?: () => void;
}

function newUlid(): string {
  const time = [...Date.now().toString(32).padStart(10, '0')].map((digit) => parseInt(digit, 32));
  return [...time, ...Array.from({ length: 16 }, () => randomInt(32))].map((digit) => ULID_DIGITS[digit]).join('');
}

function responseIn({ response, error }: Record<string, unknown>): ComsResponse {
  if (error) return { error: String(error) };
  return { text: typeof response === 'string' ? response : JSON.stringify(response ?? '') };
}

export async function promptComsPeer(
  peer: ComsPeer,
  { prompt, senderName, cwd, onResponse }: ComsPrompt,
): Promise<Prompted> {
  const [sender, id] = [newUlid(), newUlid()];
  const endpoint = peer.endpoint.startsWith(PIPE) ? PIPE + sender : `${comsRoot()}/sockets/${sender}.sock`;
  const stopListening =
    onResponse &&
    (await listenForLines(endpoint, (request) => {
      if (request.type !== 'response' || request.msg_id !== id) {
        return { type: 'nack', msg_id: request.msg_id, error: 'only the response is awaited here' };
      }
      onResponse(responseIn(request));
      return { type: 'ack', msg_id: id };
    }));
  const envelope = {
    type: 'prompt',
    msg_id: id,
    sender_session: sender,
    sender_endpoint: endpoint,
    sender_name: senderName,
    sender_cwd: cwd,
    hops: 0,
    timestamp: new Date().toISOString(),
    prompt,
    conversation_id: null,
    response_schema: null,
  };
  const answer = await askSocket(peer.endpoint, envelope, ACK_MILLISECONDS);
  if (answer?.type === 'ack') return { stopListening };
  return { stopListening, obstacle: answer ? `it refused (${String(answer.error)})` : 'its socket did not answer' };
}
