// Where `cp`, `mv` and their like put things.
import { basename, extname, join } from 'node:path';
import { listFolder } from '../../platform/disk.ts';
import { kindOnDisk } from '../disk.ts';
import { isKnown, type Field } from '../field.ts';
import { escapeGlob } from '../globs.ts';
import type { Scope } from '../scope.ts';
import type { Place } from '../trace.ts';
import type { Options } from './options.ts';

export interface Transfer {
  source: Field;
  /** Undefined if it cannot be known. */
  to: Place | undefined;
}

/** After a logged command, the destination may be a folder only because the command made it so. */
function hasBecome(source: string, destination: string): boolean {
  if (kindOnDisk(destination) !== 'folder' || kindOnDisk(join(destination, basename(source))) !== 'absent')
    return false;
  if (kindOnDisk(source) === 'absent') return extname(source) === '';
  const names = listFolder(source);
  return names.length > 0 && names.every((name) => kindOnDisk(join(destination, name)) !== 'absent');
}

export function inside(folder: Place | undefined, source: Field): Place | undefined {
  if (!folder || folder.glob || !isKnown(basename(source.text))) return undefined;
  if (source.pattern === undefined) return { path: join(folder.path, basename(source.text)) };
  // A bare `*` in the destination would take in the files that were there before.
  const name = basename(source.pattern);
  return /^\*+$/.test(name) ? undefined : { path: join(escapeGlob(folder.path), name), glob: true };
}

export function transfersOf(options: Options, scope: Scope): Transfer[] {
  const [named] = options.values('t target-directory');
  const destination = named ?? options.operands.at(-1);
  const sources = named ? options.operands : options.operands.slice(0, -1);
  const folder = scope.file(destination);
  const { disk, upcoming } = scope.trace;
  const goesInside = (source: Field): boolean => {
    if (options.has('T no-target-directory') || !folder) return false;
    if (named || sources.length > 1) return true;
    const from = scope.entry(source);
    if (disk.kindOf(folder.path) !== 'folder') {
      return Boolean(destination?.text.endsWith('/')) && !(from && disk.kindOf(from.path) === 'folder');
    }
    return upcoming || !from || Boolean(from.glob) || !hasBecome(from.path, folder.path);
  };
  return sources.map((source) => ({
    source,
    to: goesInside(source) ? inside(folder, source) : scope.entry(destination),
  }));
}
