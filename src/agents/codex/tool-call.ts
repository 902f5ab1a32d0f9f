import type { SessionId } from '../../model/session.ts';

/** `threadId` is a sub-agent's own, where `sessionId` would be its root's. */
export const threadInMeta = ({ threadId }: Record<string, unknown>): SessionId | undefined =>
  typeof threadId === 'string' ? threadId : undefined;
