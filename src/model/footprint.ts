import type { Intent } from './intent.ts';
import type { Worktree } from './worktree.ts';

/** One version of a file. */
export type Version =
  | { kind: 'disk' }
  | { kind: 'absent' }
  | { kind: 'blob'; hash: string }
  | { kind: 'text'; text: string }
  /** What HEAD has, which may be nothing. */
  | { kind: 'head' }
  | { kind: 'unknown' };

export interface FileVersion {
  /** Absolute. */
  path: string;
  version: Version;
}

export interface CommitRef {
  hash: string;
  subject: string;
}

export interface StashEntry extends CommitRef {
  position: number;
}

export interface Operation {
  kind: 'merge' | 'rebase' | 'cherry-pick' | 'revert' | 'am';
  /** When git began it. */
  startedAt: number;
}

export interface BranchMove {
  /** Absent on a detached HEAD. */
  from?: string;
  /** A branch name, or a commit when detaching. */
  to: string;
  how: 'existing' | 'create' | 'reset' | 'orphan' | 'detach';
  startPoint?: string;
}

/** What one intent would take, move or destroy. File lists hold only files with uncommitted changes. */
export interface Footprint {
  intent: Intent;
  /** Where it acts. Absent outside repositories. */
  worktree?: Worktree;
  /** The git subcommand, with aliases expanded. */
  subcommand?: string;
  /** Files that it would stage or commit, each in the version taken. `paths` are the absolute paths that it named, if plain. */
  takes?: { how: 'stage' | 'commit'; files: FileVersion[]; paths?: string[] };
  /** Files whose uncommitted changes would leave the disk, each with the version that it would be left in. */
  discards?: {
    /** `restore` resets files from the index, `reset` resets the index too; `autostash` is followed by the command itself. */
    how: 'restore' | 'reset' | 'clean' | 'stash' | 'autostash' | 'abort' | 'remove' | 'git-rm';
    files: FileVersion[];
    /** The commit that files are restored from, if the command names one. */
    source?: string;
  };
  /** Files that a write would replace, each with the version that it would be left in. May be outside repositories. */
  overwrites?: FileVersion[];
  /** Every path that a write or removal would change, changed so far or not. */
  writes?: string[];
  /** Commits that would no longer be on the branch. Those that a rebase only replays are not among them. */
  drops?: { how: 'amend' | 'reset' | 'rebase' | 'branch' | 'push'; commits: CommitRef[] };
  /** Stash entries that it would use or delete, and the whole list as it stands. */
  stash?: { how: 'pop' | 'apply' | 'drop' | 'clear' | 'branch'; entries: StashEntry[]; list: StashEntry[] };
  moves?: BranchMove;
  /** A branch that would be reset while another worktree, at `root`, has it checked out. */
  resetsBranchOf?: { branch: string; root: string };
  /** Roots of worktrees that would be removed or moved away. */
  removesWorktrees?: string[];
  /** The root of a guarded checkout whose git folder would be deleted, and with it all its commits and snapshots. */
  removesCheckout?: string;
  /** An `index.lock` that would be deleted. */
  removesLock?: string;
  /** The operation under way that it would commit in, continue, skip, quit or abort. */
  joins?: Operation;
}
