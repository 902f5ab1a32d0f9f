import picomatch from 'picomatch';
import type { Target } from '../../model/activity.ts';
import { isWithin, pathKey } from '../../platform/paths.ts';
import { splitGlob } from '../../shell/globs.ts';

const matchers = new WeakMap<Target, (path: string) => boolean>();

function matcherOf(target: Target): (path: string) => boolean {
  try {
    const isNamed = picomatch(pathKey(target.path).replace(/\/$/, ''));
    const covers = (path: string): boolean => path !== '' && (isNamed(path) || covers(parentOf(path)));
    return covers;
  } catch {
    return () => false;
  }
}

/** The root's children have the parent `''`, which ends a walk upwards. */
export const parentOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf('/')));

/** The file or folder at or below which all that a target names lies. */
export const baseOf = ({ path, glob }: Target): string => (glob ? splitGlob(path).base : path).replace(/\/$/, '');

/** Whether a command's target is the path, a folder above it, or a pattern that matches either. */
export function targets(target: Target, path: string): boolean {
  if (!target.glob) return isWithin(target.path, path);
  const matches = matchers.get(target) ?? matcherOf(target);
  matchers.set(target, matches);
  return matches(pathKey(path));
}
