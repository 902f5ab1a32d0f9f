import type { FileChange } from './activity.ts';

export interface GitIntent {
  kind: 'git';
  /** Everything after `git`, as typed: global options and aliases are not resolved yet. */
  args: string[];
  /** Positions in `args` whose value cannot be known (variables, `$(...)`). They hold the source text. */
  unknown: number[];
  /** More arguments follow that cannot be known, as under `xargs`. */
  openEnded: boolean;
  cwd: string;
  /** The `GIT_*` variables that it runs with. */
  env: Record<string, string>;
  /** What it is given on standard input, if that is literal text. */
  stdin?: string;
  /** The text does not tell exactly what runs, and the shim is sure to see it. It has no footprint until then. */
  isLeftToShim?: boolean;
}

export interface WriteIntent {
  kind: 'write';
  /** Absolute and resolved. */
  path: string;
  /** `overwrite` replaces the whole file; the others keep what they do not name. */
  how: 'overwrite' | 'append' | 'modify';
  /** The tool call's exact change, or a shell command's content where that is literal. */
  change?: FileChange;
  /** The source of a copy. */
  from?: string;
}

export interface RemoveIntent {
  kind: 'remove';
  /** A file, or a folder with everything below it. A final symlink is not followed. */
  path: string;
  recursive: boolean;
  /** Where it goes, if this is a move. Whatever is there is overwritten. */
  to?: string;
}

/** The command shows the whole file, or carries its whole text into the write that follows, so the writer has seen it. */
export interface ReadIntent {
  kind: 'read';
  path: string;
}

/** What is about to happen, with its real target. */
export type Intent = GitIntent | WriteIntent | RemoveIntent | ReadIntent;
