import { realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { cached } from './scope.ts';

/** Absolute, with symlinks resolved as far as the path exists. */
export function realPath(...parts: string[]): string {
  return cached(`real ${parts.join('\0')}`, () => {
    const path = resolve(...parts);
    try {
      return realpathSync.native(path);
    } catch {
      return dirname(path) === path ? path : realEntry(path);
    }
  });
}

/** Like `realPath`, but a final symlink stays itself, as it does for `rm` and for git. */
export function realEntry(...parts: string[]): string {
  const path = resolve(...parts);
  return join(realPath(dirname(path)), basename(path));
}

/** Whether `path` is `folder` or lies below it. */
export const isWithin = (folder: string, path: string): boolean =>
  path === folder || path.startsWith(folder.endsWith('/') ? folder : `${folder}/`);

/** Relative to `root` if it lies there, else as it is. */
export const shortPath = (root: string | undefined, path: string): string =>
  root && isWithin(root, path) ? path.slice(root.length).replace(/^\//, '') || '.' : path;
