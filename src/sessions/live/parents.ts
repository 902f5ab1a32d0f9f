// Links an agent that another session's command started to that session.
import { starterOf } from '../caller/agent-evidence.ts';
import { delegatorOf, isSameProcess } from './liveness.ts';
import type { LoadedSession } from './loaded-session.ts';

/** Brings what is known of its starter up to date. A session that is resumed in another process starts anew. */
function findStarter({ session, likelyHost, known, record }: LoadedSession, all: LoadedSession[]): void {
  if (session.status === 'ended' || !likelyHost) return void (known.starter ??= record?.starter);
  if (isSameProcess(likelyHost, known.askedHost)) return;
  const starter = starterOf(likelyHost.pid);
  if (!starter || starter.id) {
    known.starter = starter?.id;
    known.askedHost = { pid: likelyHost.pid, start: likelyHost.start };
    return;
  }
  const [only, other] = all.filter((one) => starter.host && one.pids.includes(starter.host.pid) && !delegatorOf(one));
  if (only && !other) known.starter = only.session.id;
}

export function linkParents(all: LoadedSession[]): void {
  for (const loaded of all.filter((one) => !delegatorOf(one))) {
    findStarter(loaded, all);
    const { session, known } = loaded;
    session.parent = known.starter === session.id ? undefined : known.starter;
  }
}
