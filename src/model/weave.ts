import type { Authorship, Disappearance } from './change.ts';

/** Whose a changed line is, with what only the replay needs to know. */
export interface Mark extends Authorship {
  /** Only white space, quotes or wrapping changed, so whoever rewrites the line next shares it with nobody. */
  cosmetic?: true;
  /**
   * The logs may still be behind, so the next look explains the change again. `if-told`: the mark then gives way only to a
   * command that was told the line's text. `if-run`: also if its own call, which had no result yet, turns out refused.
   */
  provisional?: true | 'if-told' | 'if-run';
  /** The command that wrote the line spells it out, as a heredoc or `echo` does. */
  spelledOut?: true;
  /** When a person changed the line that a session wrote `at` an earlier time. */
  personAt?: number;
}

/** Without a mark, a committed line. With one, a line that was added or, if `removed`, taken out of HEAD's version. */
export interface Strand {
  text: string;
  mark?: Mark;
  removed?: true;
  /**
   * Set on an uncommitted line that a later edit has rewritten or deleted, so that it is neither in HEAD
   * nor on disk. It lets the first author commit its edit as it wrote it. Only a file's `history` has such lines.
   */
  replacedBy?: Mark;
}

/** A file's version in HEAD and its version on disk, interleaved. A removed line stands just before its replacement. */
export type Weave = Strand[];

/**
 * A change of a session or a person that is no longer on disk. It may still be staged, and may come back from a stash
 * or a snapshot.
 */
export interface Departed extends Strand, Omit<Disappearance, 'path' | 'owners' | 'count'> {
  mark: Mark;
  /** False where it lives on or was meant to go: rewritten, touched up, moved, put back, or taken by our own command. */
  lost: boolean;
}
