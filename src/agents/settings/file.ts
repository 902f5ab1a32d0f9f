// Plans a change to somebody else's settings file, whatever its format.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { keyOf } from '../../files/key.ts';
import { formatRecord, readRecord } from '../../files/records.ts';
import { Failure, messageOf } from '../../model/failure.ts';
import { readBytes } from '../../platform/disk.ts';
import { realPath } from '../../platform/paths.ts';
import { dataDir } from '../../platform/places.ts';
import type { FileEdit } from '../hooks.ts';

/** Takes and gives text without a byte order mark; '' stands for no file. Throws if it cannot parse it. */
type Rewrite = (text: string) => string;

interface SettingsChange {
  path: string;
  what: string;
  /** Brings our entries up to date. Absent if none are wanted. */
  add: Rewrite | undefined;
  /** Takes all our entries out, with the containers that this leaves empty. */
  strip: Rewrite;
}

/** Our entries of one kind in a file. */
export interface Entries extends SettingsChange {
  add: Rewrite;
  /** Undefined leaves them there or not, as they are. */
  wanted: boolean | undefined;
}

/** Kept only where stripping would not give the file back as it was, as when it held an empty `"hooks": {}`. */
interface Original {
  stripped: string | undefined;
  content: string;
}

export const lineEndOf = (text: string): string => (text.includes('\r\n') ? '\r\n' : '\n');

/** Adds lines at the end, with the file's own line ends. */
export function withLines(text: string, lines: string): string {
  const gap = text === '' || text.endsWith('\n') ? '' : '\n';
  return text + (gap + lines).replaceAll('\n', lineEndOf(text));
}

const refusal = (path: string, why: string): Failure =>
  new Failure('failed', `${path} was left alone: ${why}`, ['Mend that file, then run this again.']);

function rewritten(path: string, content: string | undefined, rewrite: Rewrite): string | undefined {
  const mark = content?.startsWith('\uFEFF') ? '\uFEFF' : '';
  const before = (content ?? '').slice(mark.length);
  try {
    const after = rewrite(before);
    if (after === before) return content;
    return after === '' ? undefined : mark + after;
  } catch (error) {
    throw refusal(path, `it cannot be parsed (${messageOf(error).split('\n')[0]})`);
  }
}

function planFile({ path: named, what, add, strip }: SettingsChange): FileEdit[] {
  const path = realPath(named);
  const bytes = readBytes(path);
  const current = bytes?.toString();
  // A broken file that holds nothing of ours is no reason for `uninstall` to fail.
  if (!add && !current?.includes('elbowroom')) return [];
  if (!bytes && existsSync(path)) throw refusal(named, 'it cannot be read');
  if (bytes && !bytes.equals(Buffer.from(current ?? ''))) throw refusal(named, 'it is not UTF-8');

  const content = rewritten(named, current, add ?? strip);
  if (content === current) return [];
  const stripped = rewritten(named, content, strip);
  const note = { path: join(dataDir(), 'originals', `${keyOf(path)}.json`), what: `how ${named} was before` };

  if (content === stripped) {
    const original = readRecord<Original>(note.path);
    if (!original) return [{ path, content, what }];
    return [
      { path, content: original.stripped === content ? original.content : content, what },
      { ...note, content: undefined },
    ];
  }
  const needsNote = current !== stripped && current === rewritten(named, current, strip);
  const notes = needsNote ? [{ ...note, content: `${formatRecord({ stripped, content: current })}\n` }] : [];
  return [...notes, { path, content, what }];
}

/** Entries that share a file are planned as one edit, since a second edit would undo the first. */
export function planEntries(...all: Entries[]): FileEdit[] {
  return [...new Set(all.map(({ path }) => path))].flatMap((path) => {
    const here = all.filter((entries) => entries.path === path);
    const changing = here.filter(({ wanted }) => wanted !== undefined);
    if (changing.length === 0) return [];
    const update: Rewrite = (text) =>
      changing.reduce((result, { wanted, add, strip }) => (wanted ? add : strip)(result), text);
    return planFile({
      path,
      what: changing.map(({ what }) => what).join(' and '),
      add: here.every(({ wanted }) => wanted === false) ? undefined : update,
      strip: (text) => here.reduceRight((result, { strip }) => strip(result), text),
    });
  });
}
