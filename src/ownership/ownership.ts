import type { Config } from '../config/config.ts';
import { isIgnored } from '../config/ignore.ts';
import { worktreeOf } from '../git/locate.ts';
import { literal, MOST_NAMED, readStatus, type Status } from '../git/status.ts';
import { writeOwnRewrite } from '../journal/own-rewrites.ts';
import { addTo } from '../model/lists.ts';
import type { Weave } from '../model/weave.ts';
import type { Worktree } from '../model/worktree.ts';
import { statOf } from '../platform/disk.ts';
import { shortPath } from '../platform/paths.ts';
import type { Sessions } from '../sessions/sessions.ts';
import { dirtyFileIn } from './dirty-files.ts';
import { pathsInView, recordLook } from './last-look.ts';
import { sinceLastCommit } from './replay/filtered.ts';
import { lookAt, type Observer } from './replay/look.ts';
import { observe } from './replay/observe.ts';
import { Timeline } from './replay/timeline.ts';
import { WorktreeView } from './worktree-view.ts';
import { describeVersion, withoutChanges, type WovenFile } from './woven-file.ts';
import { filesWrittenBelow } from './written-files.ts';

export { pathsInView, recordLook } from './last-look.ts';
export type { FileOwnership, WovenFile } from './woven-file.ts';

/** Past this many changed files that no session touched, a glance does not read them. */
const MOST_UNTOUCHED = 200;
/** How long a clean file stays in view after lines vanished from it. */
const LOSS_IN_VIEW = 3_600_000;
/** If one of our own commands is killed while it rewrites files, later changes are explained as usual after this long. */
const LONGEST_REWRITE = 30_000;

/** Whose each uncommitted change is, at one moment: it looks at each file once. */
export class Ownership {
  private readonly openedAt = Date.now();
  private readonly files = new Map<string, WovenFile>();
  private readonly fresh = new Set<string>();
  private readonly views = new Map<string, WorktreeView>();
  private readonly worktreesByFolder = new Map<string, Worktree | undefined>();

  /** @param knownStatus a status that covers those paths, or else the whole worktree, if the caller has read one */
  constructor(
    private readonly sessions: Sessions,
    private readonly config: Config,
    private knownStatus: (worktree: Worktree, paths?: string[]) => Status | undefined = () => undefined,
  ) {}

  of(path: string): WovenFile {
    return this.files.get(path) ?? (this.ofAll([path])[0] as WovenFile);
  }

  ofAll(paths: string[]): WovenFile[] {
    for (const [worktree, named] of this.unseenByWorktree(paths))
      this.look(worktree, named, worktree && this.statusFor(worktree, named));
    return paths.flatMap((path) => this.files.get(path) ?? []);
  }

  /** Like `ofAll`, but where hundreds of the files were touched by no session, each is one unowned change and is not read. */
  glanceAt(paths: string[]): WovenFile[] {
    const unread = [...this.unseenByWorktree(paths)].flatMap(([worktree, named]) =>
      worktree ? this.glance(worktree, named, this.statusFor(worktree, named)) : [],
    );
    const skipped = new Set(unread.map(({ path }) => path));
    return [...this.ofAll(paths.filter((path) => !skipped.has(path))), ...unread];
  }

  /** Those of the paths in which a live session could own a change. It reads none of them. */
  mayBeOwned(paths: string[]): string[] {
    return paths.filter((path) => {
      const worktree = this.worktreeOf(path);
      return !this.isIgnored(worktree, path) && (!worktree || this.viewOf(worktree).mayBeOwned(path));
    });
  }

  /** A glance at every file with changes, and at those that have just lost theirs. */
  inWorktree(worktree: Worktree, status = this.knownStatus(worktree) ?? readStatus(worktree)): WovenFile[] {
    const inBulk = status.bulk.flatMap((folder) => filesWrittenBelow(this.sessions, folder));
    const paths = [...new Set([...status.files.map(({ path }) => path), ...inBulk, ...pathsInView(worktree)])];
    const unseen = paths.filter((path) => !this.files.has(path));
    const unread = new Map(this.glance(worktree, unseen, status).map((file) => [file.path, file]));
    const isInView = ({ dirty, disappearances }: WovenFile): boolean =>
      Boolean(dirty) || disappearances.some(({ at }) => Date.now() - at < LOSS_IN_VIEW);
    const files = paths.flatMap((path) => this.files.get(path) ?? unread.get(path) ?? []).filter(isInView);
    const inView = files.map(({ path }) => path);
    recordLook(worktree, status.at, inView);
    return files;
  }

  /** The changed files that this look was the first to see as they are. */
  news(): WovenFile[] {
    return [...this.files.values()].filter(({ path, dirty }) => dirty && this.fresh.has(path));
  }

  /**
   * Says that one of elbowroom's own commands is about to rewrite these files. Until the returned function is called,
   * lines that leave them are not lost, and lines that arrive keep the owners that they had there or in `from`.
   */
  startRewrite(files: { path: string; from?: string }[]): () => void {
    const paths = [...new Set(files.flatMap(({ path, from }) => (from ? [from, path] : [path])))];
    this.ofAll(paths);
    const at = Date.now();
    const announce = (until: number): void => {
      for (const { path, from } of files) writeOwnRewrite(this.worktreeOf(path), path, { at, until, from });
    };
    announce(at + LONGEST_REWRITE);
    return () => {
      announce(Date.now() + 1);
      this.knownStatus = () => undefined;
      for (const path of paths) this.files.delete(path);
      this.ofAll(paths);
    };
  }

  /** The history of a file under a filter, line by line, for a caller that has run the filter over HEAD's version. */
  weaveAgainst(path: string, headBytes: Buffer | undefined): Weave {
    const file = this.of(path);
    const { worktree, dirty } = file;
    if (!worktree || !dirty) return [];
    const [observer, view] = [this.observerOf(worktree), this.viewOf(worktree)];
    const stale = { path, dirty, stat: statOf(path), cleanAt: view.lastLook().cleanAt(path), touches: [] };
    const [version] = sinceLastCommit(observer, worktree, [stale]).map((one) => lookAt(observer, one, headBytes));
    return version ? describeVersion(this.sessions, view.handovers(), file, version).history : [];
  }

  private worktreeOf(path: string): Worktree | undefined {
    const folder = path.slice(0, path.lastIndexOf('/')) || '/';
    if (!this.worktreesByFolder.has(folder)) {
      const found = worktreeOf(folder);
      this.worktreesByFolder.set(folder, found && this.viewOf(found).worktree);
    }
    return this.worktreesByFolder.get(folder);
  }

  private viewOf(worktree: Worktree): WorktreeView {
    const view = this.views.get(worktree.root) ?? new WorktreeView(this.sessions, worktree, this.openedAt);
    this.views.set(worktree.root, view);
    return view;
  }

  private unseenByWorktree(paths: string[]): Map<Worktree | undefined, string[]> {
    const groups = new Map<Worktree | undefined, string[]>();
    for (const path of new Set(paths)) if (!this.files.has(path)) addTo(groups, this.worktreeOf(path), path);
    return groups;
  }

  private statusFor(worktree: Worktree, paths: string[]): Status {
    const pathspecs = paths.length <= MOST_NAMED ? paths.map((path) => literal(worktree, path)) : [];
    return this.knownStatus(worktree, paths) ?? readStatus(worktree, pathspecs);
  }

  private isIgnored(worktree: Worktree | undefined, path: string): boolean {
    return isIgnored(this.config, shortPath(worktree?.root, path));
  }

  private observerOf(worktree: Worktree | undefined, otherFile = (path: string) => this.of(path)): Observer {
    const timeline = worktree ? this.viewOf(worktree).timeline : new Timeline(this.sessions, this.openedAt);
    return { sessions: this.sessions, worktree, timeline, otherFile };
  }

  /** Looks at the files that need it, and returns the others, unread. */
  private glance(worktree: Worktree, paths: string[], status: Status): WovenFile[] {
    const view = this.viewOf(worktree);
    const isUntouched = (path: string): boolean =>
      !view.wasSeen(path) && !!dirtyFileIn(status, path) && !this.isIgnored(worktree, path) && !view.mayBeOwned(path);
    const untouched = paths.length > MOST_UNTOUCHED ? paths.filter(isUntouched) : [];
    const skipped = new Set(untouched.length > MOST_UNTOUCHED ? untouched : []);
    const needed = paths.filter((path) => !skipped.has(path));
    this.look(worktree, needed, status);
    return [...skipped].map((path) => view.unread(path, dirtyFileIn(status, path)));
  }

  private look(worktree: Worktree | undefined, paths: string[], status: Status | undefined): void {
    const startedAt = Date.now();
    const view = worktree && this.viewOf(worktree);
    if (view && status) view.bulk = status.bulk;
    const pending = new Set(paths);
    const otherFile = (path: string): WovenFile => {
      // The source of a move may be waiting in this same look.
      if (pending.delete(path)) this.look(worktree, [path], status);
      return this.of(path);
    };
    // Entered first, so that two files moved onto each other do not ask about each other for ever.
    for (const path of paths) {
      const dirty = status && dirtyFileIn(status, path);
      const blank = view?.bulk.includes(path) ? view.unread(path, dirty) : withoutChanges(path, worktree, dirty);
      blank.isIgnored = this.isIgnored(worktree, path);
      this.files.set(path, blank);
    }
    const watched = paths
      .map((path) => this.of(path))
      .filter((file) => !file.isIgnored && !view?.bulk.includes(file.path));
    const dirtyFiles = new Map(watched.map(({ path, dirty }) => [path, dirty]));
    for (const [path, seen] of observe(this.observerOf(worktree, otherFile), view?.lastLook(), dirtyFiles)) {
      this.files.set(path, describeVersion(this.sessions, view?.handovers(), this.of(path), seen));
      if (seen.seenAt >= startedAt) this.fresh.add(path);
    }
  }
}
