// Notes for the board about sessions that are in each other's way, and the warning that a branch was switched.
import type { SessionId } from '../model/session.ts';
import { printable } from '../model/text.ts';
import type { Sessions } from '../sessions/sessions.ts';
import { firstFew, sessionName } from './names.ts';
import { listPaths } from './snapshots.ts';

export interface BranchSwitch {
  /** Absent if HEAD was detached. */
  from?: string;
  /** A branch, or a commit. */
  to: string;
  by?: SessionId;
}

export interface MergeSide {
  root: string;
  branch?: string;
  workers: SessionId[];
}

const namesOf = (sessions: Sessions, ids: SessionId[]): string[] =>
  firstFew(ids.map((id) => sessionName(sessions, id)));

function describeSwitch(sessions: Sessions, root: string, { from, to, by }: BranchSwitch): string {
  const who = by === undefined ? 'a person or an unknown program' : sessionName(sessions, by);
  return printable(`${who} switched ${root} from ${from ?? 'a detached HEAD'} to ${to}.`);
}

export const switchWarning = (sessions: Sessions, root: string, move: BranchSwitch): string =>
  `elbowroom: warning [branch-switch]: ${describeSwitch(sessions, root, move)}\n` +
  'What you commit there now lands on it, and files may have changed. Ask your user before you switch back.';

export const switchNote = (sessions: Sessions, root: string, move: BranchSwitch, affected: SessionId[]): string =>
  `elbowroom: note [branch-switch]: ${describeSwitch(sessions, root, move)}\n` +
  `  At work there: ${namesOf(sessions, affected).join(', ')}`;

export const twoWritersNote = (sessions: Sessions, root: string, writers: SessionId[], paths: string[]): string =>
  `elbowroom: note [two-writers]: ${namesOf(sessions, writers).join(' and ')} both have uncommitted changes in ${listPaths(root, paths)}.`;

export function conflictNote(sessions: Sessions, sides: MergeSide[], names: string[]): string {
  const describe = ({ root, branch = 'detached', workers }: MergeSide): string =>
    printable(`${root} (${[branch, ...namesOf(sessions, workers)].join(', ')})`);
  return `elbowroom: note [conflict]: merging the work in ${sides.map(describe).join(' and ')} would conflict in ${listPaths(undefined, names)}.`;
}
