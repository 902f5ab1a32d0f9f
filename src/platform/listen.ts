import { createServer, type Socket } from 'node:net';
import { createInterface } from 'node:readline';
import { isObject, parseJson } from '../model/json.ts';

/**
 * Serves a Unix socket or a named pipe, on which each client sends one JSON line and is sent one back.
 * Resolves to the function that stops it, also where it could not listen, as in a sandbox.
 */
export function listenForLines(
  path: string,
  answer: (request: Record<string, unknown>) => object,
): Promise<() => void> {
  const clients = new Set<Socket>();
  const server = createServer((client) => {
    clients.add(client);
    const lines = createInterface({ input: client }).on('error', () => client.destroy());
    lines.once('line', (line) => {
      const request = parseJson(line);
      client.end(isObject(request) ? `${JSON.stringify(answer(request))}\n` : '');
    });
  });
  const stop = (): void => {
    server.close();
    for (const client of clients) client.destroy();
  };
  return new Promise((resolve) => server.on('error', () => resolve(stop)).listen(path, () => resolve(stop)));
}
