import { join } from 'node:path';
import { reportTooLarge } from '../alerts/too-large.ts';
import { GRACE, reportLosses, unreportedDisappearances } from '../alerts/losses.ts';
import type { Config } from '../config/config.ts';
import type { Status } from '../git/status.ts';
import { messageOf } from '../model/failure.ts';
import { printable } from '../model/text.ts';
import type { Worktree } from '../model/worktree.ts';
import { type FileOwnership, Ownership } from '../ownership/ownership.ts';
import { statOf } from '../platform/disk.ts';
import { shortPath } from '../platform/paths.ts';
import type { Sessions } from '../sessions/sessions.ts';
import { saveSnapshot } from '../snapshots/save.ts';
import { firstFew } from '../wording/names.ts';
import { BranchFollower } from '../alerts/branch-follower.ts';
import type { Log } from './log.ts';
import { RunningStatus } from './running-status.ts';
import { TreeWatch } from './tree-watch.ts';
import { reportTwoWriters } from '../alerts/two-writers.ts';

/** Losses that follow each other within the grace share a note, but it is held back no longer than this. */
const LONGEST_GROUPING = 2000;
const FIRST_RETRY = 1000;
const LONGEST_RETRY = 60_000;
/** How long a look waits for git to finish changing the files. */
const PATIENCE = 300;

/** Differs for a folder that was made again at the same path. */
export function identityOf({ root, gitDir }: Worktree): string {
  const stat = statOf(root);
  return `${gitDir} ${stat?.ino} ${stat?.birthtimeMs}`;
}

export class WatchedWorktree {
  readonly identity: string;
  readonly tree: TreeWatch;
  private readonly branch: BranchFollower;
  private readonly running: RunningStatus;
  /** As of the last look. */
  status?: Status;
  /** When it should next be looked at. */
  dueAt = 0;
  changedAt = 0;
  private unreported: string[] = [];
  private failingSince?: number;
  private waitingSince?: number;

  constructor(
    readonly worktree: Worktree,
    private readonly log: Log,
    onChange: (changed: WatchedWorktree) => void,
  ) {
    this.identity = identityOf(worktree);
    this.tree = new TreeWatch(worktree, () => onChange(this));
    this.branch = new BranchFollower(worktree);
    this.running = new RunningStatus(worktree);
  }

  private get dirtyPaths(): string[] {
    return this.status?.files.map(({ path }) => path) ?? [];
  }

  /** The files whose work would go with the worktree: a look may have caught it half removed. */
  get pathsAtStake(): string[] {
    return [...new Set([...this.dirtyPaths, ...this.unreported])];
  }

  lookBy(time: number | undefined): void {
    this.dueAt = Math.min(this.dueAt, time ?? Infinity);
  }

  /** @param loadSessions is called after git has looked, so that the logs are no older than the files */
  look(config: Config, loadSessions: () => Sessions): void {
    if (this.waitsForGit()) return this.lookBy(Date.now() + PATIENCE / 4);
    const { failingSince = Date.now() } = this;
    this.failingSince = undefined;
    try {
      this.observe(config, loadSessions);
    } catch (error) {
      this.failingSince = failingSince;
      this.log(`error in ${this.worktree.root}: ${messageOf(error)}`);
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

  private observe(config: Config, loadSessions: () => Sessions): void {
    const { worktree } = this;
    const wasDirty = this.dirtyPaths;
    const status = (this.status = this.running.update(this.tree.catchUp(new Set(wasDirty))));
    let files: FileOwnership[] = [];
    let sessions: Sessions;
    let unsaved: string[];
    try {
      sessions = loadSessions();
      files = new Ownership(sessions, config).inWorktree(worktree, status);
    } finally {
      // Work is saved even if whose it is cannot be told.
      unsaved = this.save(config, files, wasDirty);
    }
    this.unreported = unreportedDisappearances(worktree, files).map(({ path }) => path);
    reportTwoWriters(worktree, config, sessions, files);
    this.lookBy(this.reportSettledLosses(config, sessions, files));
    this.lookBy(this.branch.follow(config, sessions, status));
    if (unsaved.length > 0) throw new Error(`could not save ${this.list(unsaved)}`);
  }

  private list(paths: string[]): string {
    return printable(firstFew(paths.map((path) => shortPath(this.worktree.root, path))).join(', '));
  }

  /** Returns the files that could not be saved. */
  private save(config: Config, owned: FileOwnership[], wasDirty: string[]): string[] {
    const { root } = this.worktree;
    const dirty = new Set(this.dirtyPaths);
    const owners = new Map(
      owned.map(({ path, changes }) => [path, [...new Set(changes.flatMap(({ owners }) => owners))]]),
    );
    const files = [...new Set([...dirty, ...wasDirty])].map((path) =>
      dirty.has(path) ? { path, owners: owners.get(path) ?? [] } : { path, owners: [], clean: true },
    );
    const { unsaved } = saveSnapshot(this.worktree, config, { root, files, cause: { kind: 'seen' } });
    reportTooLarge(this.worktree, config, unsaved);
    return unsaved.filter(({ why }) => why === 'failed').map(({ path }) => path);
  }

  /** Returns when to look again, if something is still to be reported. */
  private reportSettledLosses(config: Config, sessions: Sessions, files: FileOwnership[]): number | undefined {
    const times = unreportedDisappearances(this.worktree, files)
      .map(({ at }) => at)
      .sort((a, b) => a - b);
    const [first, last] = [times[0], times.at(-1)];
    if (first === undefined || last === undefined) return undefined;
    const settledAt = Math.min(last + GRACE, first + LONGEST_GROUPING);
    if (Date.now() < settledAt) return settledAt;
    reportLosses(this.worktree, config, sessions, files);
    this.unreported = unreportedDisappearances(this.worktree, files).map(({ path }) => path);
    return this.unreported.length > 0 ? Date.now() + 2 * GRACE : undefined;
  }
}
