import type { SessionId } from './session.ts';

export type Evidence = 'edit' | 'command' | 'timing';

export interface Authorship {
  /** Who wrote it, live or not. Empty: unowned. Several: shared, with the latest writer last. */
  owners: SessionId[];
  evidence?: Evidence;
  /** When it was written or, if unowned, first seen. */
  at: number;
  /** It came with a write of the whole file, whose writer may have had an old view of it. */
  inWholeWrite?: true;
  /** It came with another version of the whole file, which a command checked out or copied into place. */
  inCopy?: true;
  /** It changed while no session's command was running, so it is a person's work, besides that of any owners. */
  byPerson?: true;
  /** Names the tool call or command that made the change. It is the same in every file that the call changed. */
  edit?: string;
  /** The one session that made that call, where `owners` may be several. */
  writer?: SessionId;
  /** The sessions that took it over with `elbowroom take`. They are among the `owners`. */
  takenBy?: SessionId[];
}

/** One uncommitted line, or a whole file where lines mean nothing: binary, empty, a symlink, a mode. */
export interface Change extends Authorship {
  /** Absolute. */
  path: string;
  kind: 'added' | 'removed' | 'file';
  /** Counted from 1: in the new version if added, in HEAD's if removed. 0 for a whole file. */
  line: number;
  text: string;
}

/** Owned lines that left a file without being committed, and have not come back. */
export interface Disappearance {
  path: string;
  owners: SessionId[];
  /** How many changes went. */
  count: number;
  /** When the file was last seen with them. */
  lastSeenAt: number;
  /** When it was first seen without them. */
  at: number;
  /** The session whose edit or command did it, if known. */
  by?: SessionId;
  command?: string;
  /** Set if they went into a stash entry, with who made it. */
  stashedBy?: SessionId | 'person';
}
