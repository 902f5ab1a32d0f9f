// What all the looks at one worktree share within a decision, so that many small batches cost no more than one large one.
import type { DirtyFile } from '../git/status.ts';
import { listVersions, readVersion } from '../journal/versions.ts';
import type { Mark } from '../model/weave.ts';
import type { Worktree } from '../model/worktree.ts';
import { once } from '../platform/lazy.ts';
import type { Sessions } from '../sessions/sessions.ts';
import { Handovers } from './handovers.ts';
import { LastLook } from './last-look.ts';
import { changeTimeOf } from './replay/disk-version.ts';
import { LATE_ROWS, Timeline } from './replay/timeline.ts';
import { resetsSince } from './replay/uncommitted.ts';
import { wholeFile } from './weave/weave.ts';
import { withoutChanges, type WovenFile } from './woven-file.ts';

export class WorktreeView {
  readonly timeline: Timeline;
  readonly handovers = once(() => new Handovers(this.worktree));
  readonly lastLook = once(() => new LastLook(this.worktree, () => this.bulk));
  /** The folders that the latest status left out. */
  bulk: string[] = [];
  private readonly versions = once(() => listVersions(this.worktree));
  private readonly resetAt = once(() =>
    Math.max(0, ...resetsSince(this.worktree, this.lastLook().at).map(({ at }) => at)),
  );

  constructor(
    private readonly sessions: Sessions,
    readonly worktree: Worktree,
    logsReadAt: number,
  ) {
    this.timeline = new Timeline(sessions, logsReadAt, worktree);
  }

  wasSeen(path: string): boolean {
    return this.versions()(path);
  }

  /** A file, or a bulk folder, as one unowned change. */
  unread(path: string, dirty: DirtyFile | undefined): WovenFile {
    const at = changeTimeOf(path);
    // A program made a bulk folder, whoever ran it.
    const byPerson = (!this.bulk.includes(path) && this.timeline.isQuietAt(at)) || undefined;
    return { ...withoutChanges(path, this.worktree, dirty), changes: [wholeFile(path, { owners: [], at, byPerson })] };
  }

  /** False only where no live session can own a change of the file. It does not read the file. */
  mayBeOwned(path: string): boolean {
    const { sessions } = this;
    const isHeld = (session: string): boolean => sessions.holder(session) !== undefined;
    const mayBeHeld = (mark?: Mark): boolean =>
      Boolean(mark && (mark.provisional || this.handovers().apply(path, mark).owners.some(isHeld)));
    const seen = this.wasSeen(path) ? readVersion(this.worktree, path) : undefined;
    const lines = seen ? [{ mark: seen.touched }, ...seen.weave, ...seen.departed] : [];
    if (lines.some(({ mark }) => mayBeHeld(mark))) return true;

    const lastLook = this.lastLook();
    const since = Math.max((seen?.seenAt ?? 0) - LATE_ROWS, lastLook.cleanAt(path));
    if (sessions.touches(path, since).some(({ kind, session }) => kind !== 'read' && isHeld(session))) return true;
    const changedAt = changeTimeOf(path);
    const timed = this.timeline.soleWriterAt(changedAt);
    // A soft or mixed reset gives lines back to their committer without touching the file.
    return timed ? isHeld(timed.session) : changedAt <= this.resetAt();
  }
}
