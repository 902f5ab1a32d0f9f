import { realpathSync } from 'node:fs';
import { statOf } from './disk.ts';
import { cached } from './scope.ts';
import { system } from './system.ts';

/** Most paths come normal, and `resolve` is slow to find that out. */
const NOT_NORMAL = /\/\.{0,2}(\/|$)/;

/** Absolute and in our one spelling, without asking the disk. */
export function absolutePath(...parts: string[]): string {
  const { rules, spell } = system().paths;
  const last = parts.at(-1) ?? '';
  if (rules.sep === '/' && last.startsWith('/') && !NOT_NORMAL.test(last)) return spell(last);
  return spell(rules.resolve(...parts.map(spell)));
}

/** Absolute, with symlinks resolved and in the disk's own case, as far as the path exists. */
export function realPath(...parts: string[]): string {
  return cached(`real ${parts.join('\0')}`, () => {
    const { rules, spell } = system().paths;
    const path = absolutePath(...parts);
    try {
      return spell(realpathSync.native(path));
    } catch {
      return rules.dirname(path) === path ? path : inRealFolder(path);
    }
  });
}

function inRealFolder(path: string): string {
  const { rules, spell } = system().paths;
  return spell(rules.join(realPath(rules.dirname(path)), rules.basename(path)));
}

/** Like `realPath`, but a final symlink stays itself, as it does for `rm` and for git. */
export function realEntry(...parts: string[]): string {
  const path = absolutePath(...parts);
  return statOf(path)?.isSymbolicLink() ? inRealFolder(path) : realPath(path);
}

/** For a folder and a name that are normal already. `join` would spend a millisecond on every fifty. */
export const pathIn = (folder: string, name: string): string => `${folder}${folder.endsWith('/') ? '' : '/'}${name}`;

/** For comparing and looking up, never for showing. A file that is gone has no spelling on the disk to go by. */
export const pathKey = (path: string): string => system().paths.key(path);

export const isSamePath = (a: string, b: string): boolean => a === b || pathKey(a) === pathKey(b);

/** Whether `path` is `folder` or lies below it. */
export function isWithin(folder: string, path: string): boolean {
  const [outer, inner] = [pathKey(folder), pathKey(path)];
  return inner === outer || inner.startsWith(outer.endsWith('/') ? outer : `${outer}/`);
}

/** Relative to `root` if it lies there, else as it is. */
export function shortPath(root: string | undefined, path: string): string {
  if (!root || !isWithin(root, path)) return path;
  const { spell } = system().paths;
  return spell(path).slice(spell(root).length).replace(/^\//, '') || '.';
}
