import type { Session, SessionId } from '../model/session.ts';
import { isSamePath, isWithin } from '../platform/paths.ts';
import { History } from './activity/history.ts';
import { rootFinder } from './activity/pages.ts';
import { hasPrefix, shortIdAmong } from './ids.ts';
import type { LoadedSession } from './live/loaded-session.ts';
import type { Sessions } from './sessions.ts';

/** A command run elsewhere makes a session work there for this long. */
const RECENT_COMMAND_MILLISECONDS = 30 * 60_000;

interface Sources {
  reload(): Sessions;
  findOld(prefix: string): LoadedSession[];
}

function turnOf({ parsed, registered }: LoadedSession): ReturnType<Sessions['turnOf']> {
  const { busy, cwd } = parsed.summary;
  // An agent makes its log at the first prompt, so only a registry can vouch for a session that has none.
  const isShown = !registered?.isHeadless && (parsed.log ? cwd !== undefined : registered !== undefined);
  return busy ? 'open' : isShown ? 'none' : undefined;
}

/** @param loaded with the most recently active first */
export function viewOf(loaded: LoadedSession[], { reload, findOld }: Sources): Sessions {
  const byId = new Map(loaded.map((one) => [one.session.id, one]));
  const all = loaded.map(({ session }) => session);
  let history = new History(loaded);
  const rootOf = rootFinder();
  const get = (id: SessionId): Session | undefined => byId.get(id)?.session;

  /** The session, then whoever took its place or started it, and so on upwards. The set ends a loop. */
  function lineage(id: SessionId): SessionId[] {
    const ids = new Set([id]);
    for (const one of ids) ids.add(byId.get(one)?.successor ?? get(one)?.parent ?? one);
    return [...ids];
  }

  const holder = (id: SessionId): Session | undefined =>
    lineage(id)
      .map(get)
      .find((session) => session && session.status !== 'ended');

  function worksIn(id: SessionId, root: string): boolean {
    const one = byId.get(id);
    if (!one) return false;
    const isHere = (folder: string): boolean =>
      isSamePath(folder, root) || (isWithin(root, folder) && isSamePath(rootOf(folder) ?? '', root));
    const since = Date.now() - RECENT_COMMAND_MILLISECONDS;
    const hasWorkedHere = (): boolean =>
      Object.entries(one.parsed.places).some(
        ([folder, { edit, command = 0 }]) => (edit || command >= since) && isHere(folder),
      );
    return isHere(one.session.cwd) || hasWorkedHere() || (history.readAllAbout(one, root) && hasWorkedHere());
  }

  function find(prefix: string): Session[] {
    const exact = get(prefix);
    if (exact || !prefix) return exact ? [exact] : [];
    const recent = all.filter(({ id }) => hasPrefix(id, prefix));
    if (recent.length > 0) return recent;
    const old = new Map(findOld(prefix).map((one) => [one.session.id, one]));
    for (const [id, one] of old) byId.set(id, one);
    const found = [...old.values()].map(({ session }) => session);
    all.push(...found);
    history = new History([...byId.values()]);
    return found;
  }

  function changedPaths(ids: SessionId[], root: string): Iterable<string> {
    const authors = all.filter(({ id }) => ids.includes(id) || ids.includes(holder(id)?.id ?? ''));
    return history.changedPaths(new Set(authors.map(({ id }) => id)), root);
  }

  return {
    all,
    get,
    find,
    holder,
    worksIn,
    changedPaths,
    reload,
    shortId: (id) => shortIdAmong(byId.keys(), id),
    areKin: (a, b) => lineage(a).includes(b) || lineage(b).includes(a),
    activity: (id) => history.activity(id),
    newestFirst: (id, since = 0) => history.newestFirst(id, since),
    touches: (path, since) => history.touches(path, since),
    commandsBetween: (from, to, subcommands) => history.commandsBetween(from, to, subcommands),
    hostedBy: (pid) => loaded.flatMap(({ pids, session }) => (pids.includes(pid) ? session : [])),
    turnOf(id) {
      const one = byId.get(id);
      return one && turnOf(one);
    },
  };
}
