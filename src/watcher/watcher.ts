// Decides when to look. Events only say where to look: what is true is always read from git and the logs,
// so a missed event delays a snapshot and loses no state.
import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { AGENT_NAMES, logFolders } from '../agents/index.ts';
import type { Config } from '../config/config.ts';
import { loadConfigOrDefaults } from '../config/load.ts';
import { repairGitHooks } from '../git/hooks/repair.ts';
import { worktreesOf } from '../git/locate.ts';
import { flushOutbox, hasParcels } from '../messages/outbox.ts';
import { messageOf } from '../model/failure.ts';
import type { Repository, Worktree } from '../model/worktree.ts';
import { listFolder } from '../platform/disk.ts';
import { withCachedLookups } from '../platform/scope.ts';
import { loadSessions } from '../sessions/load.ts';
import type { Sessions } from '../sessions/sessions.ts';
import { pruneSnapshots } from '../snapshots/prune.ts';
import { ComingConflicts } from '../alerts/coming-conflicts.ts';
import { EXPLAINABLE } from './changed-files.ts';
import { FolderWatches } from './folder-watches.ts';
import { LogWatch } from './log-watch.ts';
import type { Log } from './log.ts';
import { reportRemoval } from '../alerts/removed-worktree.ts';
import { identityOf, WatchedWorktree } from './watched-worktree.ts';

/** From an event to the look. Later events do not put it off. */
const SETTLE = 80;
/** A log can lag behind the write that it tells of, so each burst of writes gets a second look. */
const SECOND_LOOK = 600;
/** The kernel drops events past its queue of 16,384, and Node does not pass its warning on. */
const SUSPECT_BURST = 4000;
const INSTALLER_AT_REST = 300;
const ROUND = 15 * 60_000;

export class Watcher {
  private readonly watched = new Map<string, WatchedWorktree>();
  private readonly conflicts = new ComingConflicts();
  private readonly logs = new LogWatch(
    (file) => this.onLogWrite(file),
    (error) => this.log(`watching logs: ${messageOf(error)}`),
  );
  private readonly bookkeeping = new FolderWatches(
    (path) => this.onBookkeeping(path),
    (text) => this.log(text),
  );
  /** For each known log, the roots of the worktrees in which its session works. */
  private rootsByLog = new Map<string, string[]>();
  private config: Config = loadConfigOrDefaults(AGENT_NAMES).config;
  private timer?: { handle: NodeJS.Timeout; at: number };
  private repair?: NodeJS.Timeout;
  private restUntil = 0;
  private events = 0;
  private nextRound = 0;

  /** @param mayGoOn is asked before each step, and ends the process if the watcher has no business here any more */
  constructor(
    private readonly repository: Repository,
    private readonly log: Log,
    private readonly mayGoOn: () => void,
  ) {}

  /** The periodic work: what no event announces. The first call makes the first look. */
  tick(): void {
    const isRound = Date.now() >= this.nextRound;
    if (isRound) this.nextRound = Date.now() + ROUND;
    for (const one of this.watched.values()) {
      if (isRound) one.tree.distrust();
      if (isRound) one.files.readAgain();
      if (isRound || one.tree.isIncomplete) one.lookBy(0);
    }
    if (isRound) this.conflicts.forget();
    // Before the look, which saves again any uncommitted file whose snapshot has expired.
    if (isRound) this.guarded(() => pruneSnapshots(this.repository, this.configOf(worktreesOf(this.repository)[0])));
    this.step();
    repairGitHooks(this.repository);
    this.guarded(() => this.logs.follow(logFolders(this.config)));
  }

  private guarded(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.log(`error: ${messageOf(error)}`);
    }
  }

  private configOf(worktree: Worktree | undefined): Config {
    const { config, problem } = loadConfigOrDefaults(AGENT_NAMES, worktree);
    if (problem) this.log(problem);
    return (this.config = config);
  }

  private wakeBy(wanted: number): void {
    const at = Math.max(wanted, this.restUntil);
    if (at >= (this.timer?.at ?? Infinity)) return;
    clearTimeout(this.timer?.handle);
    this.timer = { at, handle: setTimeout(() => this.step(), Math.max(0, at - Date.now())) };
  }

  private onTreeChange(changed: WatchedWorktree): void {
    this.events += 1;
    changed.changedAt = Date.now();
    changed.lookBy(Date.now() + SETTLE);
    this.wakeBy(changed.dueAt);
  }

  private onLogWrite(file: string): void {
    const roots = this.rootsByLog.get(file);
    for (const one of this.watched.values()) {
      const mayExplain = roots ? roots.includes(one.worktree.root) : Date.now() - one.changedAt < EXPLAINABLE;
      if (!mayExplain || !(one.status?.files.length || one.status?.bulk.length)) continue;
      one.lookBy(Date.now() + SECOND_LOOK / 2);
      this.wakeBy(one.dueAt);
    }
  }

  private onBookkeeping(path: string): void {
    const [folder, name] = [dirname(path), basename(path)];
    const { commonDir, stateDir } = this.repository;
    if (folder === commonDir && name === 'config') return this.repairSoon();
    const isOurOwn = folder === stateDir && !/^(guarded|watcher\.wanted|outbox|main-worktree)$/.test(name);
    if (isOurOwn || (folder === commonDir && name !== 'worktrees')) return;
    this.bookkeeping.remove(path);
    this.wakeBy(Date.now() + SETTLE);
  }

  /** Another tool's installer may have turned our git hooks off, and may not have finished yet. */
  private repairSoon(): void {
    clearTimeout(this.repair);
    this.repair = setTimeout(() => {
      this.mayGoOn();
      repairGitHooks(this.repository);
    }, INSTALLER_AT_REST);
  }

  private followWorktrees(sessions: () => Sessions): void {
    const { commonDir, stateDir } = this.repository;
    const linked = join(commonDir, 'worktrees');
    for (const folder of [commonDir, stateDir, join(stateDir, 'outbox'), linked]) this.bookkeeping.add(folder);
    const worktrees = worktreesOf(this.repository);
    // `git worktree add` makes its folder here a moment before the worktree is usable.
    for (const gitDir of listFolder(linked).map((name) => join(linked, name))) {
      if (worktrees.some((worktree) => worktree.gitDir === gitDir)) this.bookkeeping.remove(gitDir);
      else this.bookkeeping.add(gitDir);
    }
    const identities = new Map(worktrees.map((worktree) => [worktree.root, identityOf(worktree)]));
    for (const [root, one] of this.watched) {
      if (identities.get(root) === one.identity) continue;
      one.tree.close();
      this.watched.delete(root);
      const hasMoved = worktrees.some(({ gitDir }) => gitDir === one.worktree.gitDir);
      if (!hasMoved && !existsSync(join(root, '.git')))
        reportRemoval(one.worktree, this.config, sessions(), one.files.paths);
    }
    for (const worktree of worktrees.filter(({ root }) => !this.watched.has(root))) {
      this.watched.set(worktree.root, new WatchedWorktree(worktree, this.log, (one) => this.onTreeChange(one)));
      this.log(`watching ${worktree.root}`);
    }
  }

  private step(): void {
    this.mayGoOn();
    clearTimeout(this.timer?.handle);
    this.timer = undefined;
    const began = Date.now();
    let loaded: Sessions | undefined;
    const sessions = (): Sessions => (loaded ??= loadSessions(this.config, { repository: this.repository }));
    this.guarded(() => this.followWorktrees(sessions));
    const all = [...this.watched.values()];
    if (this.events > SUSPECT_BURST)
      for (const one of all) {
        one.tree.distrust();
        one.lookBy(0);
      }
    this.events = 0;

    const due = all.filter(({ dueAt }) => dueAt <= began + 1);
    for (const one of due) {
      loaded = undefined;
      one.dueAt = began - one.changedAt < SECOND_LOOK ? began + SECOND_LOOK : Infinity;
      one.look(this.configOf(one.worktree), sessions);
    }
    if (due.length > 0) this.guarded(() => withCachedLookups(() => this.correlate(sessions(), all, due)));
    if (hasParcels(this.repository)) this.guarded(() => flushOutbox(this.repository, this.config));
    // Under a steady stream of events, it still leaves the processor to those who make them.
    if (due.length > 0) this.restUntil = Date.now() + Math.min(Date.now() - began, 250);
    this.wakeBy(Math.min(...all.map(({ dueAt }) => dueAt)));
  }

  private correlate(sessions: Sessions, all: WatchedWorktree[], changed: WatchedWorktree[]): void {
    const live = sessions.all.filter(({ status }) => status !== 'ended');
    const checkouts = all.flatMap(({ worktree, status }) => {
      const workers = live.filter(({ id }) => sessions.worksIn(id, worktree.root)).map(({ id }) => id);
      return status ? { worktree, status, workers } : [];
    });
    this.rootsByLog = new Map();
    for (const { id, log } of sessions.all) {
      const roots = checkouts.filter(({ workers }) => workers.includes(id)).map(({ worktree }) => worktree.root);
      if (log) this.rootsByLog.set(log, [...(this.rootsByLog.get(log) ?? []), ...roots]);
    }
    this.conflicts.report(this.config, sessions, checkouts, new Set(changed.map(({ worktree }) => worktree.root)));
  }
}
