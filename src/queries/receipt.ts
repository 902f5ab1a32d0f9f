import type { Posted } from '../messages/outbox.ts';
import { Failure } from '../model/failure.ts';
import { printable } from '../model/text.ts';

/** What the author of a post is told: `done` if it arrived, or that it is on its way. Throws if it is neither. */
export function receiptFor(posted: Posted, done: string): string {
  if (posted.state === 'delivered') return printable(done);
  if (posted.state === 'queued') {
    return printable(
      `Queued in the repository's outbox, from where a hook or the watcher delivers it (${posted.obstacle}).`,
    );
  }
  throw new Failure('failed', `it could not be written, nor left in an outbox: ${posted.obstacle}`, [
    "If a sandbox is in the way, use elbowroom's MCP tools, which run outside it.",
  ]);
}
