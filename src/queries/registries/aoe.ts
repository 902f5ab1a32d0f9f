// Agent of Empires.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import * as v from 'valibot';
import { parseJson } from '../../model/json.ts';
import type { Session, SessionId } from '../../model/session.ts';
import { launchVariable, onlyRowFor, REGISTRY_MILLISECONDS } from './link.ts';

const Row = v.object({
  id: v.string(),
  path: v.string(),
  tool: v.string(),
  profile: v.string(),
  // Older builds print no state.
  state: v.optional(v.literal('live')),
});

export interface AoeInstance {
  id: string;
  profile: string | null;
}

async function listRows(): Promise<v.InferOutput<typeof Row>[]> {
  try {
    const limits = { timeout: REGISTRY_MILLISECONDS, killSignal: 'SIGKILL' } as const;
    const rows = parseJson((await promisify(execFile)('aoe', ['list', '--json', '--all'], limits)).stdout);
    return Array.isArray(rows) ? rows.filter((row) => v.is(Row, row)) : [];
  } catch {
    return [];
  }
}

export async function findAoeInstances(sessions: Session[]): Promise<Map<SessionId, AoeInstance>> {
  const rows = await listRows();
  const launchedAs = sessions.map((session) => launchVariable(session, 'AOE_INSTANCE_ID', sessions));
  const spareRows = rows.filter(({ id }) => !launchedAs.includes(id));
  const unplaced = sessions.filter((_, index) => !launchedAs[index]);
  const found = new Map<SessionId, AoeInstance>();
  sessions.forEach((session, index) => {
    const id =
      launchedAs[index] ||
      onlyRowFor(session, unplaced, spareRows, (row) => ({ folder: row.path, program: row.tool }))?.id;
    if (!id) return;
    const profile = rows.find((row) => row.id === id)?.profile ?? launchVariable(session, 'AOE_PROFILE', sessions);
    found.set(session.id, { id, profile: profile ?? null });
  });
  return found;
}
