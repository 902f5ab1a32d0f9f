import type { Config } from '../config/config.ts';
import { isIgnored } from '../config/ignore.ts';
import { worktreeOf, worktreesOf } from '../git/locate.ts';
import { type DirtyFile, literal, readStatus, type Status } from '../git/status.ts';
import { listReleases } from '../journal/claims.ts';
import { expireVersions, readLook, type SeenVersion, writeLook } from '../journal/versions.ts';
import type { Authorship, Change, Disappearance } from '../model/change.ts';
import type { SessionId } from '../model/session.ts';
import type { Departed, Weave } from '../model/weave.ts';
import type { Worktree } from '../model/worktree.ts';
import { shortPath } from '../platform/paths.ts';
import type { Sessions } from '../sessions/sessions.ts';
import { disappearancesOf } from './replay/departures.ts';
import { observe } from './replay/observe.ts';
import { changesOf, wholeFile } from './weave/weave.ts';

export interface FileOwnership {
  path: string;
  changes: Change[];
  disappearances: Disappearance[];
}

export interface WovenFile extends FileOwnership {
  worktree?: Worktree;
  dirty?: DirtyFile;
  /** The `ignore` setting keeps it from ever being at stake. */
  isIgnored?: boolean;
  /** It is under a git filter, such as LFS or git-crypt, and so is owned whole. */
  isFiltered?: boolean;
  weave: Weave;
  /** The weave, and in their places the lines that other sessions' edits replaced. */
  history: Weave;
  departed: Departed[];
}

/** Past this many paths, asking git about the whole tree is quicker than naming them. */
const MOST_NAMED = 50;
/** How long a clean file stays in view after lines vanished from it. */
const LOSS_IN_VIEW = 3_600_000;

/** Whose each uncommitted change is, at one moment: it looks at each file once. */
export class Ownership {
  private readonly files = new Map<string, WovenFile>();
  private readonly fresh = new Set<string>();
  private readonly releases = new Map<string, Map<SessionId, number>>();

  /** @param knownStatus a whole worktree's status, where the caller has read it already */
  constructor(
    private readonly sessions: Sessions,
    private readonly config: Config,
    private readonly knownStatus: (worktree: Worktree) => Status | undefined = () => undefined,
  ) {}

  of(path: string): WovenFile {
    return this.files.get(path) ?? (this.ofAll([path])[0] as WovenFile);
  }

  ofAll(paths: string[]): WovenFile[] {
    const groups = new Map<string | undefined, { worktree?: Worktree; paths: string[] }>();
    const folders = new Map<string, Worktree | undefined>();
    for (const path of paths.filter((one) => !this.files.has(one))) {
      const folder = path.slice(0, path.lastIndexOf('/')) || '/';
      if (!folders.has(folder)) folders.set(folder, worktreeOf(folder));
      const worktree = folders.get(folder);
      const group = groups.get(worktree?.root) ?? { worktree, paths: [] };
      groups.set(worktree?.root, group);
      group.paths.push(path);
    }
    for (const { worktree, paths: named } of groups.values()) {
      const pathspecs = worktree && named.length <= MOST_NAMED ? named.map((path) => literal(worktree, path)) : [];
      this.look(worktree, named, worktree && (this.knownStatus(worktree) ?? readStatus(worktree, pathspecs)));
    }
    return paths.flatMap((path) => this.files.get(path) ?? []);
  }

  /** Every file with changes, and those that have just lost theirs. */
  inWorktree(worktree: Worktree, status = this.knownStatus(worktree) ?? readStatus(worktree)): WovenFile[] {
    const paths = [...new Set([...status.files.map(({ path }) => path), ...(readLook(worktree)?.paths ?? [])])];
    this.look(
      worktree,
      paths.filter((path) => !this.files.has(path)),
      status,
    );
    const isInView = ({ dirty, disappearances }: WovenFile): boolean =>
      Boolean(dirty) || disappearances.some(({ at }) => Date.now() - at < LOSS_IN_VIEW);
    const files = this.ofAll(paths).filter(isInView);
    writeLook(worktree, { at: status.at, paths: files.map(({ path }) => path) });
    expireVersions(worktree, () => worktreesOf(worktree).flatMap((one) => readLook(one)?.paths ?? []));
    return files;
  }

  /**
   * Says that one of elbowroom's own commands is about to rewrite these files. Until the returned function is called,
   * lines that leave them are not lost, and lines that arrive keep the owners that they had there or in `from`.
   */
  startRewrite(files: { path: string; from?: string }[]): () => void {
    const paths = files.flatMap(({ path, from }) => (from ? [from, path] : [path]));
    this.ofAll(paths);
    return () => {
      for (const path of paths) this.files.delete(path);
    };
  }

  /** The changed files that this look was the first to see as they are. */
  news(): WovenFile[] {
    return [...this.files.values()].filter(({ path, dirty }) => dirty && this.fresh.has(path));
  }

  /** Without the owners who have released it since. */
  standing<T extends Authorship>(worktree: Worktree | undefined, authored: T): T {
    if (!worktree) return authored;
    const releases = this.releases.get(worktree.commonDir) ?? listReleases(worktree);
    this.releases.set(worktree.commonDir, releases);
    const owners = authored.owners.filter((owner) => (releases.get(owner) ?? 0) < authored.at);
    if (owners.length === authored.owners.length) return authored;
    return { ...authored, owners, evidence: owners.length > 0 ? authored.evidence : undefined };
  }

  private look(worktree: Worktree | undefined, paths: string[], status: Status | undefined): void {
    const startedAt = Date.now();
    const dirtyFiles = new Map(status?.files.map((file) => [file.path, file]));
    const departedFrom = (source: string): Departed[] => {
      // The source of a move may be waiting in this same look.
      if (!this.files.has(source)) this.of(source);
      if (pending.delete(source)) this.look(worktree, [source], status);
      return this.files.get(source)?.departed ?? [];
    };
    const pending = new Set(paths);
    // Entered first, so that two files moved onto each other do not ask about each other for ever.
    for (const path of paths) {
      const blank = this.describe(worktree, path, dirtyFiles.get(path));
      this.files.set(path, { ...blank, isIgnored: isIgnored(this.config, shortPath(worktree?.root, path)) });
    }
    const watched = paths.filter((path) => !this.files.get(path)?.isIgnored);
    const versions = observe(
      { sessions: this.sessions, worktree, departedFrom },
      new Map(watched.map((path) => [path, dirtyFiles.get(path)])),
    );
    for (const [path, seen] of versions) {
      this.files.set(path, this.describe(worktree, path, dirtyFiles.get(path), seen));
      if (seen.seenAt >= startedAt) this.fresh.add(path);
    }
  }

  private describe(worktree: Worktree | undefined, path: string, dirty?: DirtyFile, seen?: SeenVersion): WovenFile {
    if (!seen) return { path, worktree, dirty, weave: [], history: [], departed: [], changes: [], disappearances: [] };
    const weave = seen.weave.map((strand) =>
      strand.mark ? { ...strand, mark: this.standing(worktree, strand.mark) } : strand,
    );
    const departed = seen.departed.map((one) => ({ ...one, mark: this.standing(worktree, one.mark) }));
    const changes = changesOf(path, weave);
    // Git sees a difference that has no lines: a mode, or line ends.
    const differsFromHead = dirty?.head && !dirty.untracked && dirty.staged !== dirty.unstaged;
    if (changes.length === 0 && differsFromHead) changes.push(wholeFile(path, this.standing(worktree, seen.touched)));
    return {
      path,
      worktree,
      dirty,
      weave,
      history: weave,
      departed,
      changes,
      disappearances: disappearancesOf(path, departed),
    };
  }
}
