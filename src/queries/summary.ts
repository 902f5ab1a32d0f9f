// The JSON form of a session.
import { callerId, type Session } from '../model/session.ts';
import { gitIn, readsIn, writesIn } from './touched-files.ts';
import type { Viewer } from './viewer.ts';

export type Summary = Pick<Session, 'id' | 'agent' | 'cwd' | 'status'> & {
  title: string | null;
  parent: string | null;
};

export interface Detail extends Summary {
  writes: { path: string }[];
  reads: { path: string }[];
  git: { args: string[]; cwd: string }[];
}

export function summaryOf({ id, agent, cwd, title, status, parent }: Session): Summary {
  return { id, agent, cwd, title: title ?? null, status, parent: parent ?? null };
}

export function detailOf({ sessions }: Viewer, session: Session): Detail {
  const activity = sessions.activity(session.id);
  return {
    ...summaryOf(session),
    writes: writesIn(activity).map(({ path }) => ({ path })),
    reads: readsIn(activity).map(({ path }) => ({ path })),
    git: gitIn(activity).map(({ args, cwd }) => ({ args, cwd })),
  };
}

type Identity =
  | { kind: 'person'; id: null }
  | ({ kind: 'agent' } & Summary)
  | { kind: 'agent'; id: string | null; agent: string; candidates: string[] };

export function identityOf({ me, caller }: Viewer): Identity {
  if (me) return { kind: 'agent', ...summaryOf(me) };
  return caller.kind === 'person' ? { ...caller, id: null } : { ...caller, id: callerId(caller) ?? null };
}
