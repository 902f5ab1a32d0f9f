import { join } from 'node:path';
import { z } from 'zod';
import { isObject } from '../../model/json.ts';
import type { Session, SessionId } from '../../model/session.ts';
import { realPath } from '../../platform/paths.ts';
import { xdgDir } from '../../platform/places.ts';
import { askSocket } from '../../platform/socket.ts';
import { launchVariable, onlyRowFor, REGISTRY_MILLISECONDS } from './link.ts';

const Row = z.object({
  pane_id: z.string(),
  agent_status: z.nullish(z.string()),
  agent: z.nullish(z.string()),
  cwd: z.nullish(z.string()),
  foreground_cwd: z.nullish(z.string()),
  agent_session: z.nullish(z.object({ kind: z.string(), value: z.string() })),
});
type Row = z.output<typeof Row>;

export interface HerdrPane {
  pane: string;
  state: string;
}

function socketPath(): string {
  const { HERDR_SOCKET_PATH: path, HERDR_SESSION: name } = process.env;
  return path || join(xdgDir('XDG_CONFIG_HOME', '.config'), 'herdr', ...(name ? ['sessions', name] : []), 'herdr.sock');
}

async function listRows(): Promise<Row[]> {
  const request = { id: 'elbowroom', method: 'agent.list', params: {} };
  const result = (await askSocket(socketPath(), request, REGISTRY_MILLISECONDS))?.result;
  return isObject(result) && Array.isArray(result.agents)
    ? result.agents.filter((row) => Row.safeParse(row).success)
    : [];
}

function namesSession({ agent_session: named }: Row, { id, log }: Session): boolean {
  if (named?.kind === 'path') return log !== undefined && realPath(named.value) === realPath(log);
  return named?.value === id;
}

export async function findHerdrPanes(sessions: Session[]): Promise<Map<SessionId, HerdrPane>> {
  const rows = await listRows();
  const certain = sessions.map(
    (session) =>
      rows.find((row) => namesSession(row, session)) ??
      rows.find((row) => row.pane_id === launchVariable(session, 'HERDR_PANE_ID', sessions)),
  );
  const spareRows = rows.filter((row) => !row.agent_session && !certain.includes(row));
  const unplaced = sessions.filter((_, index) => !certain[index]);
  const found = new Map<SessionId, HerdrPane>();
  sessions.forEach((session, index) => {
    const row =
      certain[index] ??
      onlyRowFor(session, unplaced, spareRows, (each) => ({
        folder: each.foreground_cwd ?? each.cwd,
        program: each.agent,
      }));
    if (row) found.set(session.id, { pane: row.pane_id, state: row.agent_status ?? 'unknown' });
  });
  return found;
}
