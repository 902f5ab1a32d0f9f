// A long text often comes again: written twice, reported by a hook and a log, or as the old text of the next write.
// It is kept once, in a file named after it, and the JSON that we store holds only that name.
import { keyOf } from '../../files/key.ts';
import { isObject, parseJson } from '../../model/json.ts';

const LONG_TEXT = 4096;
const MARK = '$longText';

export interface TextStore {
  /** Keeps the text unless it has it already. False if it cannot. */
  keep(name: string, text: string): boolean;
  read(name: string): string | undefined;
}

export function formatWithNames(value: object, store: TextStore): string {
  const plain = JSON.stringify(value);
  // Looking at every field is slow, and few values are long enough to need it.
  if (plain.length < LONG_TEXT) return plain;
  return JSON.stringify(value, (_, field: unknown) => {
    if (typeof field !== 'string' || field.length < LONG_TEXT) return field;
    const name = `${keyOf(field)}-${field.length}`;
    // Stored as JSON, which also keeps text that is not well-formed Unicode.
    return store.keep(name, JSON.stringify(field)) ? { [MARK]: name } : field;
  });
}

/** Undefined if the JSON or one of its texts is damaged or gone. */
export function parseWithNames(json: string | undefined, store: TextStore): unknown {
  if (!json?.includes(`{"${MARK}":`)) return parseJson(json);
  try {
    return JSON.parse(json, (_, field: unknown) =>
      isObject(field) && MARK in field ? JSON.parse(store.read(String(field[MARK])) ?? '') : field,
    );
  } catch {
    return undefined;
  }
}
