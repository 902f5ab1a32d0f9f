import { resolve } from 'node:path';
import picomatch from 'picomatch';
import { statOf } from '../platform/disk.ts';
import { entriesOf, kindOnDisk, walkFolder, type Disk } from './disk.ts';
import { MAX_ENTRIES, MAX_STARS, TooComplex } from './limits.ts';

const MAX_PATTERN = 4096;

export const escapeGlob = (text: string): string => text.replace(/[\\*?[\]{}()!+@|^$"]/g, '\\$&');

/** The part of a pattern before its first wildcard's folder, as plain text, and the rest. */
export function splitGlob(pattern: string): { base: string; rest: string[] } {
  const segments = pattern.split('/');
  const first = segments.findIndex((segment) => /[*?[(]/.test(segment.replace(/\\./gs, '')));
  const plain = first < 0 ? segments : [...segments.slice(0, first), ''];
  return { base: plain.join('/').replace(/\\(.)/gs, '$1'), rest: first < 0 ? [] : segments.slice(first) };
}

export const isTooIntricate = (pattern: string): boolean =>
  pattern.length > MAX_PATTERN || (pattern.match(/\*+/g) ?? []).length > MAX_STARS;

function matcherOf(pattern: string, options: picomatch.PicomatchOptions): (text: string) => boolean {
  if (isTooIntricate(pattern)) throw new TooComplex();
  return picomatch(pattern, { posix: true, nobrace: true, nonegate: true, ...options });
}

/** For `case`, `find -path` and `${name%pattern}`, where slashes and dots are characters like any other. */
export function textMatcher(pattern: string, nocase = false): (text: string) => boolean {
  const flatten = (text: string): string => `_${text.replaceAll('/', '\u2215')}`;
  const matches = matcherOf(flatten(pattern), { dot: true, nocase });
  return (text) => matches(flatten(text));
}

function expandSegment(prefix: string, segment: string, cwd: string, isLast: boolean): string[] {
  const folder = resolve(cwd, prefix);
  const slash = isLast ? '' : '/';
  if (segment === '') return kindOnDisk(folder) === 'folder' ? [prefix] : [];
  if (segment === '**' && !isLast) {
    const below = [prefix];
    walkFolder(
      folder,
      (path, entry) => entry.isDirectory() && entry.name[0] !== '.' && below.push(`${prefix}${path}/`) > 0,
    );
    return below;
  }
  const { base, rest } = splitGlob(segment);
  if (rest.length === 0) return [prefix + base + slash];
  const matches = matcherOf(segment, {});
  return entriesOf(folder)
    .filter((entry) => (isLast || !entry.isFile()) && matches(entry.name))
    .map((entry) => prefix + entry.name + slash);
}

/** The paths that the shell would put in a pattern's place. `**` reaches into sub-folders, as in zsh. */
export function expandGlob(pattern: string, cwd: string, disk: Disk): string[] {
  const { base, rest } = splitGlob(pattern);
  let paths = [base];
  for (const [index, segment] of rest.entries()) {
    const found: string[] = [];
    for (const prefix of paths) {
      if (found.length > MAX_ENTRIES) break;
      for (const path of expandSegment(prefix, segment, cwd, index === rest.length - 1)) found.push(path);
    }
    paths = found.slice(0, MAX_ENTRIES);
  }
  return paths
    .filter((path) => disk.kindOf(resolve(cwd, path)) !== 'absent' || statOf(resolve(cwd, path))?.isSymbolicLink())
    .sort();
}
