import type { Caller, SessionId } from '../../model/session.ts';
import type { Sessions } from '../sessions.ts';

/** How the authors of a piece of work stand to the caller. */
export interface Relations {
  /** The peers that now answer for what these sessions did. */
  peersAmong(authors: SessionId[]): SessionId[];
  /** Whether the caller, or its kin, is one of them. */
  isOwn(authors: SessionId[]): boolean;
  /** Only peers have a hand in it, so the caller may not commit it. */
  isForeign(authors: SessionId[]): boolean;
}

export const callersOf = (caller: Caller): SessionId[] => (caller.kind === 'agent' ? caller.candidates : []);

export function relationsOf(sessions: Sessions, caller: Caller): Relations {
  const known = new Map<SessionId, { own: boolean; peer?: SessionId }>();
  const isKin = (id: SessionId): boolean => callersOf(caller).some((one) => one === id || sessions.areKin(one, id));
  const standing = (author: SessionId): { own: boolean; peer?: SessionId } => {
    if (!known.has(author)) {
      const holder = sessions.holder(author)?.id;
      const own = isKin(author) || (holder !== undefined && isKin(holder));
      known.set(author, { own, peer: own ? undefined : holder });
    }
    return known.get(author) ?? { own: false };
  };
  const peersAmong = (authors: SessionId[]): SessionId[] => [
    ...new Set(authors.flatMap((id) => standing(id).peer ?? [])),
  ];
  const isOwn = (authors: SessionId[]): boolean => authors.some((id) => standing(id).own);
  return { peersAmong, isOwn, isForeign: (authors) => !isOwn(authors) && peersAmong(authors).length > 0 };
}
