import { connect } from 'node:net';
import { isObject, parseJson } from '../model/json.ts';

const MAX_ANSWER_CHARACTERS = 4_194_304;

/** Sends one JSON line to a Unix socket and reads one back. Undefined if that fails, or takes too long. */
export function askSocket(
  path: string,
  request: object,
  milliseconds: number,
): Promise<Record<string, unknown> | undefined> {
  return new Promise((resolve) => {
    let received = '';
    const socket = connect({ path }).setEncoding('utf8');
    const timer = setTimeout(() => socket.destroy(), milliseconds);
    socket.on('error', () => socket.destroy());
    socket.on('data', (text: string) => {
      received += text;
      if (text.includes('\n') || received.length > MAX_ANSWER_CHARACTERS) socket.destroy();
    });
    socket.on('close', () => {
      clearTimeout(timer);
      const answer = parseJson(received.split('\n', 1)[0]);
      resolve(isObject(answer) ? answer : undefined);
    });
    socket.write(`${JSON.stringify(request)}\n`);
  });
}
