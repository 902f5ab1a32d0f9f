// The registry of pi's coms extension.
import { open } from 'node:fs/promises';
import { isAbsolute, join } from 'node:path';
import { codeOf } from '../../model/failure.ts';
import { isObject, parseJson } from '../../model/json.ts';
import type { Session, SessionId } from '../../model/session.ts';
import { listFolder, readText } from '../../platform/disk.ts';
import { homeDir } from '../../platform/places.ts';
import { environment } from '../../platform/scope.ts';

export interface ComsPeer {
  /** The extension's own id, which is not pi's session id. */
  id: string;
  name: string;
  /** It asked to be left out of listings. */
  hidden: boolean;
  pid: number;
  endpoint: string;
}

export const comsRoot = (): string => environment().PI_COMS_DIR || join(homeDir(), '.pi', 'coms');

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}

function readPeer(path: string): ComsPeer[] {
  const entry = parseJson(readText(path));
  if (!isObject(entry)) return [];
  const { session_id: id, name, pid, endpoint, explicit } = entry;
  if (typeof id !== 'string' || typeof name !== 'string') return [];
  if (typeof endpoint !== 'string' || !isAbsolute(endpoint)) return [];
  return typeof pid === 'number' && pid > 0 && isAlive(pid)
    ? [{ id, name, hidden: explicit === true, pid, endpoint }]
    : [];
}

function livePeers(): ComsPeer[] {
  const projects = join(comsRoot(), 'projects');
  return listFolder(projects).flatMap((project) => {
    const folder = join(projects, project, 'agents');
    return listFolder(folder).flatMap((name) => (name.endsWith('.json') ? readPeer(join(folder, name)) : []));
  });
}

/** The coms id of the session's last boot, unless it has shut down since. Only its log has this link. */
async function bootedId({ log, startedAt }: Session): Promise<unknown> {
  let id: unknown;
  if (!log) return id;
  for await (const line of (await open(log)).readLines()) {
    const row = line.includes('"coms-log"') ? parseJson(line) : undefined;
    if (!isObject(row) || row.type !== 'custom' || !isObject(row.data)) continue;
    const isCopiedByFork = Date.parse(String(row.timestamp)) < startedAt;
    if (isCopiedByFork) continue;
    if (row.data.event === 'boot') id = row.data.session_id;
    if (row.data.event === 'shutdown') id = undefined;
  }
  return id;
}

export async function findComsPeers(sessions: Session[]): Promise<Map<SessionId, ComsPeer>> {
  const found = new Map<SessionId, ComsPeer>();
  const peers = livePeers();
  for (const session of peers.length > 0 ? sessions.filter(({ agent }) => agent === 'pi') : []) {
    const id = await bootedId(session).catch(() => undefined);
    const peer = peers.find((each) => each.id === id) ?? peers.find((each) => each.pid === session.host?.pid);
    if (peer) found.set(session.id, peer);
  }
  return found;
}
