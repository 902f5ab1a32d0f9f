import { worktreeAt } from '../git/locate.ts';
import type { StashEntry, Version } from '../model/footprint.ts';
import type { Repository, Worktree } from '../model/worktree.ts';
import { isWithin } from '../platform/paths.ts';
import type { PendingFile } from './pending-file.ts';
import { Projection, type Tip, type WrittenBelow } from './projection.ts';

/** A stash entry that the command itself makes, with each file as it was. */
export interface FreshStash {
  hidden: Map<PendingFile, PendingFile>;
}

/** What the earlier parts of a command will have done to the refs that all worktrees share. */
export interface Refs {
  /** Branches that were made or moved. Undefined for those deleted. */
  branches: Map<string, Tip | undefined>;
  /** Remote-tracking refs no longer say what the remote has. */
  pushed: boolean;
  /** Some ref may now keep commits that none kept before. */
  spread: boolean;
  stash?: { list: StashEntry[]; projected: (StashEntry | FreshStash)[] };
}

/** Everything that the earlier parts of one command will have changed. */
export class Simulation {
  /** Roots of the repositories and worktrees that the command makes. Nobody else has work there. */
  private readonly newRoots: string[] = [];
  readonly removedRoots = new Set<string>();
  /** What the command has put in files. */
  readonly written = new Map<string, Version>();
  /** The git command before this one, whose output may be piped in, and which may have made refs. */
  lastGit?: { subcommand: string; args: string[] };
  private readonly projections = new Map<string, Projection>();
  private readonly refs = new Map<string, Refs>();

  constructor(readonly writtenBelow: WrittenBelow) {}

  projectionOf(worktree: Worktree, privateIndex?: string): Projection {
    const key = `${worktree.root}\0${privateIndex ?? ''}`;
    const projection = this.projections.get(key) ?? new Projection(worktree, this.writtenBelow, privateIndex);
    this.projections.set(key, projection);
    return projection;
  }

  /** Notes a repository or worktree that is about to be made. Where one stands already, git fails or changes nothing. */
  expectRoot(root: string): void {
    if (!worktreeAt(root) || this.removedRoots.has(root)) this.newRoots.push(root);
  }

  isInNewRoot(path: string): boolean {
    return this.newRoots.some((root) => isWithin(root, path));
  }

  refsOf({ commonDir }: Repository): Refs {
    const refs = this.refs.get(commonDir) ?? { branches: new Map(), pushed: false, spread: false };
    this.refs.set(commonDir, refs);
    return refs;
  }
}
