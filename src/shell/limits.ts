// Past these limits a command is not followed further, and what is left of it counts as unknown.

/** Characters of one command, heredocs included. */
export const MAX_TEXT = 2_000_000;
/** Substitutions, compound commands, functions, wrappers and `sh -c` inside one another. */
export const MAX_DEPTH = 64;
/** Commands, words and targets, counted after loops are unrolled. */
export const MAX_STEPS = 100_000;
/** Characters that expansions may produce in all. */
export const MAX_EXPANDED = 16_000_000;
/** Rounds of one loop, and words from one brace expansion. */
export const MAX_ROUNDS = 2000;
/** Folder entries looked at for one glob, `find` or recursive copy. */
export const MAX_ENTRIES = 20_000;
/** A pattern with more stars could take exponential time to match. */
export const MAX_STARS = 6;

export class TooComplex extends Error {}
