// Why a command changed nothing. `wording` has the sentences.
import type { Operation } from '../model/footprint.ts';
import type { SessionId } from '../model/session.ts';
import type { Unsaved } from '../snapshots/save.ts';

export interface Conflict {
  path: string;
  /** Whose uncommitted lines are in the way. Absent where two commits conflict. */
  owners?: SessionId[];
}

export type Reason =
  | { kind: 'operation'; operation: Operation['kind'] }
  | { kind: 'unmerged'; path: string }
  | { kind: 'conflict'; with: string; conflicts: Conflict[] }
  | { kind: 'unsaved'; unsaved: Unsaved[] }
  | { kind: 'checked-out'; branch: string; root: string }
  | { kind: 'hook'; hook: string }
  | { kind: 'git'; subcommand: string; detail: string }
  | { kind: 'locked' | 'sandbox' | 'fetch'; detail: string }
  | {
      kind: 'no-match' | 'bad-branch' | 'branch-exists' | 'unknown-revision' | 'unknown-author' | 'bad-date';
      word: string;
    }
  | { kind: 'contended' | 'no-commit' | 'empty-message' | 'no-upstream' | 'diverged' | 'amended-meanwhile' };

export class Refusal extends Error {
  constructor(readonly reason: Reason) {
    super(reason.kind);
  }
}
