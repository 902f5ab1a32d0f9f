import { AGENTS } from '../agents/index.ts';
import type { Session, SessionId } from '../model/session.ts';
import { isWithin } from '../platform/paths.ts';
import { History } from './activity/history.ts';
import { rootFinder } from './activity/pages.ts';
import type { Member } from './live/loaded-session.ts';
import type { Sessions } from './sessions.ts';

const SHORT_ID_LENGTH = 8;
/** A command run elsewhere makes a session work there for this long. */
const RECENT_COMMAND_MILLISECONDS = 30 * 60_000;

function bare(id: SessionId): string {
  const prefix = AGENTS.find(({ idPrefix }) => idPrefix && id.startsWith(idPrefix))?.idPrefix;
  return id.slice(prefix?.length);
}

function shortIdAmong(all: Session[], id: SessionId): string {
  const own = bare(id);
  let length = SHORT_ID_LENGTH;
  for (const other of all) {
    while (other.id !== id && length < own.length && bare(other.id).startsWith(own.slice(0, length))) length++;
  }
  return own.slice(0, length);
}

/** `members` are sorted with the most recently active first. */
export function viewOf(members: Member[]): Sessions {
  const byId = new Map(members.map((member) => [member.session.id, member]));
  const all = members.map(({ session }) => session);
  const history = new History(members);
  const rootOf = rootFinder();
  const get = (id: SessionId): Session | undefined => byId.get(id)?.session;

  /** The session, then whoever took its place or started it, and so on upwards. A set stops at a loop. */
  function lineOf(id: SessionId): SessionId[] {
    const ids = new Set([id]);
    for (const one of ids) ids.add(byId.get(one)?.successor ?? get(one)?.parent ?? one);
    return [...ids];
  }

  const holder = (id: SessionId): Session | undefined =>
    lineOf(id)
      .map(get)
      .find((session) => session && session.status !== 'ended');

  function worksIn(id: SessionId, root: string): boolean {
    const member = byId.get(id);
    if (!member) return false;
    const since = Date.now() - RECENT_COMMAND_MILLISECONDS;
    const places = Object.entries(member.ledger.head.places).filter(
      ([, { edit, command = 0 }]) => edit || command >= since,
    );
    const folders = [member.session.cwd, ...places.map(([folder]) => folder)];
    return folders.some((folder) => folder === root || (isWithin(root, folder) && rootOf(folder) === root));
  }

  return {
    all,
    get,
    holder,
    worksIn,
    find(prefix) {
      const exact = get(prefix);
      if (exact || !prefix) return exact ? [exact] : [];
      return all.filter(({ id }) => id.startsWith(prefix) || bare(id).startsWith(prefix));
    },
    shortId: (id) => shortIdAmong(all, id),
    areKin: (a, b) => lineOf(a).includes(b) || lineOf(b).includes(a),
    activity: (id) => history.activity(id),
    touches: (path, since) => history.touches(path, since),
    commandsBetween: (from, to) => history.commandsBetween(from, to),
    hostedBy: (pid) => members.flatMap(({ pids, session }) => (pids.includes(pid) ? session : [])),
  };
}
