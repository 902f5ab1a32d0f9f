export interface Repository {
  /** The git folder that all worktrees share. It identifies the repository. */
  commonDir: string;
  /** Where elbowroom keeps this repository's files. */
  stateDir: string;
}

export interface Worktree extends Repository {
  root: string;
  gitDir: string;
}
