import { join } from 'node:path';
import { BranchFollower } from '../alerts/branch-follower.ts';
import { GRACE, reportLosses, unreportedDisappearances } from '../alerts/losses.ts';
import type { Config } from '../config/config.ts';
import type { Status } from '../git/status.ts';
import { messageOf } from '../model/failure.ts';
import type { Worktree } from '../model/worktree.ts';
import { pathsInView, recordLook } from '../ownership/last-look.ts';
import type { WovenFile } from '../ownership/ownership.ts';
import { filesWrittenBelow } from '../ownership/written-files.ts';
import { statOf } from '../platform/disk.ts';
import { withCachedLookups } from '../platform/scope.ts';
import type { Sessions } from '../sessions/sessions.ts';
import { inBatches } from '../snapshots/batches.ts';
import { noteComplete } from '../snapshots/complete.ts';
import { listPaths } from '../wording/snapshots.ts';
import { ChangedFiles } from './changed-files.ts';
import type { Log } from './log.ts';
import { type Look, readFiles } from './read-files.ts';
import { isInBulk, RunningStatus, withFilesInBulk } from './running-status.ts';
import { TreeWatch } from './tree-watch.ts';

/** Losses that follow each other within the grace share a note, but it is held back no longer than this. */
const LONGEST_GROUPING = 2000;
const FIRST_RETRY = 1000;
const LONGEST_RETRY = 60_000;
/** How long a look waits for git to finish changing the files. */
const PATIENCE = 300;
/** A flood of new files is read once the tree has been quiet for a moment, or else after the longest wait. */
const QUIET = 500;
const LONGEST_FLOOD = 10_000;

/** Differs for a folder that was made again at the same path. */
export function identityOf({ root, gitDir }: Worktree): string {
  const stat = statOf(root);
  return `${gitDir} ${stat?.ino} ${stat?.birthtimeMs}`;
}

export class WatchedWorktree {
  readonly identity: string;
  readonly tree: TreeWatch;
  readonly files = new ChangedFiles();
  private readonly branch: BranchFollower;
  private readonly running: RunningStatus;
  /** As of the last look. */
  status?: Status;
  /** When it should next be looked at. */
  dueAt = 0;
  changedAt = 0;
  private writtenInBulk: string[] = [];
  private failingSince?: number;
  private waitingSince?: number;
  private floodedSince?: number;

  constructor(
    readonly worktree: Worktree,
    private readonly log: Log,
    onChange: (changed: WatchedWorktree) => void,
  ) {
    this.identity = identityOf(worktree);
    this.tree = new TreeWatch(worktree, () => onChange(this), log);
    this.branch = new BranchFollower(worktree);
    this.running = new RunningStatus(worktree);
  }

  lookBy(time: number | undefined): void {
    this.dueAt = Math.min(this.dueAt, time ?? Infinity);
  }

  look(config: Config, sessions: () => Sessions): void {
    if (this.waitsForGit()) return this.lookBy(Date.now() + PATIENCE / 4);
    const { worktree, failingSince = Date.now() } = this;
    this.failingSince = undefined;
    try {
      // Watches are made outside the cache, since one made among cached lookups would keep those in memory for as long as it lives.
      const touched = this.tree.catchUp(new Set(this.files.paths));
      withCachedLookups(() => this.observe({ worktree, config, sessions, status: this.readStatus(touched, sessions) }));
      this.tree.leaveOut(this.status?.bulk ?? [], this.writtenInBulk);
    } catch (error) {
      this.failingSince = failingSince;
      this.log(`error in ${worktree.root}: ${messageOf(error)}`);
      this.lookBy(Date.now() + Math.min(FIRST_RETRY + (Date.now() - failingSince) / 4, LONGEST_RETRY));
    }
  }

  /** Halfway through a checkout, every file that it has yet to write looks like somebody's change. */
  private waitsForGit(): boolean {
    const has = (name: string): boolean => statOf(join(this.worktree.gitDir, name)) !== undefined;
    const isBeingAdded = has('locked') && !has('index');
    this.waitingSince = isBeingAdded || has('index.lock') ? (this.waitingSince ?? Date.now()) : undefined;
    if (Date.now() - (this.waitingSince ?? 0) < (isBeingAdded ? LONGEST_RETRY : PATIENCE)) return true;
    this.waitingSince = undefined;
    return false;
  }

  private readStatus(touched: string[] | undefined, sessions: () => Sessions): Status {
    const status = (this.status = this.running.update(touched));
    this.writtenInBulk = status.bulk.flatMap((folder) => filesWrittenBelow(sessions(), folder));
    return withFilesInBulk(this.worktree, status, this.writtenInBulk);
  }

  private observe(look: Look): void {
    const { worktree, config, status } = look;
    this.files.update(status, pathsInView(worktree));
    // A file that has become part of a bulk folder is missing from the status, but it is not clean.
    const own = new Set(this.writtenInBulk);
    for (const path of this.files.paths) if (isInBulk(status, path) && !own.has(path)) this.files.finish(path);
    const postponed = this.postponed(look);
    const [withLosses, failed]: [WovenFile[], string[]] = [[], []];
    for (const batch of inBatches(this.files.toRead().filter((path) => !postponed.has(path)))) {
      const reading = readFiles(look, batch);
      withLosses.push(...reading.withLosses);
      failed.push(...reading.failed);
      for (const path of batch) this.files.finish(path);
      this.files.readAgain([...reading.failed, ...reading.withLosses.map(({ path }) => path)]);
    }
    if (postponed.size + failed.length === 0) noteComplete(worktree, status.at);
    recordLook(worktree, status.at, this.files.paths);
    this.lookBy(this.reportSettledLosses(look, withLosses));
    this.lookBy(this.branch.follow(config, look.sessions(), status));
    if (failed.length > 0) throw new Error(`could not save ${listPaths(worktree.root, failed)}`);
  }

  /** Reading a flood too early would save, one by one, the first files of what then turns out to be a bulk folder. */
  private postponed({ status, sessions }: Look): Set<string> {
    const flood = this.files.flood();
    const isRising = flood.size > 0 && status.at - this.changedAt < QUIET;
    this.floodedSince = isRising ? (this.floodedSince ?? Date.now()) : undefined;
    if (Date.now() - (this.floodedSince ?? 0) > LONGEST_FLOOD) return new Set();
    this.lookBy(this.changedAt + QUIET);
    for (const path of filesWrittenBelow(sessions(), this.worktree.root)) flood.delete(path);
    return flood;
  }

  /** Returns when to look again, if something is left to be reported. */
  private reportSettledLosses({ worktree, config, sessions }: Look, files: WovenFile[]): number | undefined {
    const times = unreportedDisappearances(worktree, files)
      .map(({ at }) => at)
      .sort((a, b) => a - b);
    const [first, last] = [times[0], times.at(-1)];
    if (first === undefined || last === undefined) return undefined;
    const settledAt = Math.min(last + GRACE, first + LONGEST_GROUPING);
    if (Date.now() < settledAt) return settledAt;
    reportLosses(worktree, config, sessions(), files);
    return unreportedDisappearances(worktree, files).length > 0 ? Date.now() + 2 * GRACE : undefined;
  }
}
