/** The flags of `git commit` that are understood, and `branch`. */
export interface CommitOptions {
  /** From `-m` or `-F`. */
  message?: string;
  reuseMessage?: string;
  fixup?: string;
  amend?: boolean;
  /** Whether the editor is opened where git would open it. */
  edit?: boolean;
  verify?: boolean;
  signoff?: boolean;
  /** A key, or whether to sign. Git's settings decide if it is absent. */
  gpgSign?: string | boolean;
  author?: string;
  resetAuthor?: boolean;
  date?: string;
  trailers?: string[];
  allowEmpty?: boolean;
  /** Commits onto this branch, and leaves HEAD where it is. */
  branch?: string;
}
