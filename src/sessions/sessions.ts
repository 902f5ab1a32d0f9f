import type { Activity, Command, Touch } from '../model/activity.ts';
import type { Session, SessionId } from '../model/session.ts';

/** The sessions on this machine, as they were when they were loaded. */
export interface Sessions {
  /** The most recently active first. */
  all: Session[];
  get(id: SessionId): Session | undefined;
  /** The session with that id, else all whose id starts so. It also finds, and adds to `all`, those that ended long ago. */
  find(idOrPrefix: string): Session[];
  /** The shortest unique prefix of eight characters or more. */
  shortId(id: SessionId): string;
  /** Who has its work now: itself if it is live, else its live parent or its successor. */
  holder(id: SessionId): Session | undefined;
  /** Whether they are the same, or one descends from the other. Siblings are not kin. */
  areKin(a: SessionId, b: SessionId): boolean;
  /** Everything that it did, by time. This reads its whole log. */
  activity(id: SessionId): Activity[];
  /** Its edits, reads and commands since then, the latest first. Older parts of its log are read only if the caller goes on. */
  newestFirst(id: SessionId, since?: number): Iterable<Touch>;
  /**
   * The files and folders in a worktree that these sessions, or those whose work they hold, have edited or named as a
   * command's target, the latest first. Older parts of the logs are read only if the caller goes on.
   */
  changedPaths(ids: SessionId[], root: string): Iterable<string>;
  /** The edits and reads of a path, and the commands that read or target it, that had not ended before `since`. By time. */
  touches(path: string, since: number): Touch[];
  /** Every session's commands that ran at some moment in that span, by time. Naming git subcommands lets it leave out others. */
  commandsBetween(from: number, to: number, subcommands?: string[]): Command[];
  /** Whether its folder, an edit or a recent command lies in that worktree, and not in one nested in it. */
  worksIn(id: SessionId, root: string): boolean;
  /** The live sessions that a process hosts, or may host. */
  hostedBy(pid: number): Session[];
  /** Whether its log shows a turn under way. Undefined if the log would not show one, or nobody can type into it. */
  turnOf(id: SessionId): 'open' | 'none' | undefined;
  /** The sessions as they are by now. */
  reload(): Sessions;
}
