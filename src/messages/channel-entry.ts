// The entry format of set-core and set-agent-comm.
import { isObject } from '../model/json.ts';
import { printable } from '../model/text.ts';

/** Each spelling of a type, with its English name. set-core writes the Hungarian ones. */
export const ENTRY_TYPES = {
  FACT: 'FACT',
  QUESTION: 'QUESTION',
  ANSWER: 'ANSWER',
  REQUEST: 'REQUEST',
  TÉNY: 'FACT',
  KÉRDÉS: 'QUESTION',
  VÁLASZ: 'ANSWER',
  KÉRÉS: 'REQUEST',
} as const;

export type EntryType = keyof typeof ENTRY_TYPES;

export interface Entry {
  /** An ISO timestamp, as written. Answers cite it. */
  at: string;
  type: EntryType;
  to: string[];
  re?: string;
  body: string;
}

const TIMESTAMP = String.raw`\d{4}-\d\d-\d\dT[\d:.]+(?:Z|[+-][\d:]+)?`;
const HEADER = String.raw`^## (${TIMESTAMP}) \u2014 (\p{L}+)(?: *\u2192 *(.+?))?(?: *\(re: *([^)]*)\))?$`;

export const isEntryType = (word: unknown): word is EntryType =>
  typeof word === 'string' && Object.hasOwn(ENTRY_TYPES, word);

export const isTimestamp = (word: unknown): word is string =>
  typeof word === 'string' && new RegExp(`^${TIMESTAMP}$`).test(word);

/** A writer's name is also that of its file, and stands in headers. */
export const isWriterName = (word: unknown): word is string =>
  typeof word === 'string' && /^[\p{L}\p{N}_][\p{L}\p{N}_.@#-]{0,119}$/u.test(word);

/** Whether it can be written as exactly one entry. */
export const isEntry = (value: unknown): value is Entry =>
  isObject(value) &&
  isTimestamp(value.at) &&
  isEntryType(value.type) &&
  Array.isArray(value.to) &&
  value.to.every(isWriterName) &&
  (value.re === undefined || isTimestamp(value.re)) &&
  typeof value.body === 'string';

/** Other readers may be laxer about headers than ours, so every `##` line is set off, and no odd line break is left. */
const inertLine = (line: string): string =>
  line
    .split('\t')
    .map(printable)
    .join('\t')
    .replace(/^(?=\s*##)/, ' ');

export function formatEntry({ at, type, to, re, body }: Entry): string {
  const header = `## ${at} — ${type}${to.length > 0 ? ` → ${to.join(', ')}` : ''}${re ? ` (re: ${re})` : ''}`;
  return [header, ...body.trim().split(/\r?\n/).map(inertLine)].join('\n');
}

function parseHeader(line: string): Omit<Entry, 'body'> | undefined {
  const [, at, type, to, re] = line.startsWith('## ')
    ? (new RegExp(HEADER, 'u').exec(line.trimEnd().normalize()) ?? [])
    : [];
  if (!at || !isEntryType(type)) return undefined;
  return { at, type, to: to?.split(',').map((name) => name.trim()) ?? [], ...(re && { re }) };
}

/** Only a line that is a whole valid header starts an entry. Text above the first one is skipped. */
export function parseEntries(text: string): Entry[] {
  const sections: { header: Omit<Entry, 'body'>; lines: string[] }[] = [];
  for (const line of text.replace(/^\uFEFF/, '').split(/\r\n?|\n/)) {
    const header = parseHeader(line);
    if (header) sections.push({ header, lines: [] });
    else sections.at(-1)?.lines.push(line.replace(/^ (?=\s*##)/, ''));
  }
  return sections.map(({ header, lines }) => ({ ...header, body: lines.join('\n').trim() }));
}
