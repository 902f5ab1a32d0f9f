/** Stands in for text that only running the command would tell. It is a Unicode non-character, so nobody types it. */
export const UNKNOWN = '\uFFFF';

/** One argument, after expansion. */
export interface Field {
  text: string;
  /** How it was typed, kept for a field that is not known. */
  source?: string;
  /** Set for a glob that was not expanded: the same text as a picomatch pattern. */
  pattern?: string;
}

export const UNKNOWN_FIELD: Field = { text: UNKNOWN };

export const literal = (text: string): Field => ({ text });

export const isKnown = (text: string): boolean => !text.includes(UNKNOWN);

/** The text that a program receives, which for an unexpanded glob is not known. */
export const textOf = (field: Field | undefined): string =>
  field === undefined || field.pattern !== undefined ? UNKNOWN : field.text;
