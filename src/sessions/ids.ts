// Sessions are named by the start of their ids, without the part that all of an agent's ids share.
import { AGENTS } from '../agents/index.ts';
import type { SessionId } from '../model/session.ts';

const SHORT_ID_LENGTH = 8;

function bare(id: SessionId): string {
  const prefix = AGENTS.find(({ idPrefix }) => idPrefix && id.startsWith(idPrefix))?.idPrefix;
  return id.slice(prefix?.length);
}

export const hasPrefix = (id: SessionId, prefix: string): boolean =>
  id.startsWith(prefix) || bare(id).startsWith(prefix);

export function shortIdAmong(ids: Iterable<SessionId>, id: SessionId): string {
  const own = bare(id);
  let length = SHORT_ID_LENGTH;
  for (const other of ids) {
    if (!other.includes(own.slice(0, length))) continue;
    while (other !== id && length < own.length && bare(other).startsWith(own.slice(0, length))) length++;
  }
  return own.slice(0, length);
}
