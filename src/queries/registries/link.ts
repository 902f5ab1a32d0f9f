// Ties a session to a registry's row where the row does not name the session.
import type { Session } from '../../model/session.ts';
import { realPath } from '../../platform/paths.ts';
import { environmentOf } from '../../platform/processes.ts';

/** A registry that takes longer is skipped. */
export const REGISTRY_MILLISECONDS = 1500;

/** What the session was launched with. A host that serves several sessions has only the first one's variables. */
export function launchVariable(session: Session, name: string, all: Session[]): string | undefined {
  const { host } = session;
  if (!host || all.some((other) => other !== session && other.host?.pid === host.pid)) return undefined;
  return environmentOf(host.pid)?.[name];
}

/** The row with this session's folder and program, if no other row and no other session has them too. */
export function onlyRowFor<Row>(
  session: Session,
  all: Session[],
  rows: Row[],
  placeOf: (row: Row) => { folder?: string | null; program?: string | null },
): Row | undefined {
  if (all.some((other) => other !== session && other.cwd === session.cwd && other.agent === session.agent)) {
    return undefined;
  }
  const fitting = rows.filter((row) => {
    const { folder, program } = placeOf(row);
    // Registries give the program's name, which may be only the first word of ours for the agent.
    return folder && program && realPath(folder) === session.cwd && `${session.agent}-`.startsWith(`${program}-`);
  });
  return fitting.length === 1 ? fitting[0] : undefined;
}
