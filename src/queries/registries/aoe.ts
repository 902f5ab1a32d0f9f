// Agent of Empires.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { z } from 'zod';
import { parseJson } from '../../model/json.ts';
import type { Session, SessionId } from '../../model/session.ts';
import { launchVariable, onlyRowFor, REGISTRY_MILLISECONDS } from './link.ts';

const Row = z.object({
  id: z.string(),
  path: z.string(),
  tool: z.string(),
  profile: z.string(),
  // Older builds print no state.
  state: z.optional(z.literal('live')),
});

export interface AoeInstance {
  id: string;
  profile: string | null;
}

async function listRows(): Promise<z.output<typeof Row>[]> {
  try {
    const limits = { timeout: REGISTRY_MILLISECONDS, killSignal: 'SIGKILL' } as const;
    const rows = parseJson((await promisify(execFile)('aoe', ['list', '--json', '--all'], limits)).stdout);
    return Array.isArray(rows) ? rows.filter((row) => Row.safeParse(row).success) : [];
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
