// Which configuration files exist. This runs on every decision, so it loads no library.
import { readFileSync, statSync } from 'node:fs';
import { codeOf } from '../model/failure.ts';
import { problemIn } from './problem.ts';

export type Owner = 'user' | 'repository';

export interface Source {
  /** Relative to the folder that was searched. */
  place: string;
  text: string;
}

const MAX_BYTES = 1024 * 1024;
const DATA = ['.json', '.yaml', '.yml'];
const CODE = ['.js', '.cjs', '.mjs', '.ts'];

const named = (stem: string, endings: string[]): string[] => endings.map((ending) => stem + ending);

/** In order of precedence. JavaScript is listed only so that its author is told why it has no effect. */
const PLACES: Record<Owner, string[]> = {
  user: named('config', [...DATA, ...CODE]),
  repository: [
    'package.json',
    ...named('.elbowroomrc', ['', ...DATA]),
    ...named('.config/elbowroomrc', ['', ...DATA]),
    ...named('elbowroom.config', [...DATA, ...CODE]),
    ...named('.elbowroomrc', CODE),
  ],
};

/** Windows PowerShell and Notepad save UTF-16, with a byte order mark. */
function decode(bytes: Buffer): string {
  const mark = bytes.toString('hex', 0, 2);
  if (mark === 'feff' && bytes.length % 2 === 0) bytes.swap16();
  const text = bytes.toString(mark === 'fffe' || mark === 'feff' ? 'utf16le' : 'utf8');
  return text.replace(/^\uFEFF+/, '').replace(/\r\n?/g, '\n');
}

/** Only a regular file is opened: a link to a pipe or a device would hang the gate. */
function textOf(file: string): string | undefined {
  try {
    const stat = statSync(file, { throwIfNoEntry: false });
    if (!stat?.isFile()) return undefined;
    if (stat.size <= MAX_BYTES) return decode(readFileSync(file));
  } catch (error) {
    if (codeOf(error) === 'ENOTDIR') return undefined;
    throw problemIn(file, `it cannot be read (${codeOf(error)}).`);
  }
  throw problemIn(file, 'it is larger than 1 MB.');
}

/** A package.json that is broken or unreadable is npm's to report. */
function packageTextOf(file: string): string | undefined {
  try {
    const text = textOf(file);
    return text?.includes('"elbowroom"') && 'elbowroom' in JSON.parse(text) ? text : undefined;
  } catch {
    return undefined;
  }
}

export function findSources(folder: string, owner: Owner): Source[] {
  return PLACES[owner].flatMap((place) => {
    const text = (place === 'package.json' ? packageTextOf : textOf)(`${folder}/${place}`);
    return text?.trim() ? [{ place, text }] : [];
  });
}
