import picomatch from 'picomatch';
import type { Config } from './config.ts';

type Matcher = (path: string, names: string[]) => boolean;

const compiled = new WeakMap<string[], { keeps: boolean; matches: Matcher }[]>();

function matcherOf(pattern: string): Matcher {
  // Plain names, such as all the defaults, are too common to pay for a regular expression each.
  if (/^[\w.-]+$/.test(pattern)) return (_, names) => names.includes(pattern);
  const trimmed = pattern.replace(/\/+$/, '');
  const glob = trimmed.includes('/') ? trimmed.replace(/^\.?\//, '') : `**/${trimmed}`;
  const matches = picomatch([glob, `${glob}/**`], { dot: true });
  return (path) => matches(path);
}

/** As in `.gitignore`: a glob without a slash matches at any depth, a folder covers its files, and `!` takes back. */
export function isIgnored({ ignore }: Config, relativePath: string): boolean {
  let rules = compiled.get(ignore);
  if (!rules) {
    rules = ignore.map((glob) => ({ keeps: glob.startsWith('!'), matches: matcherOf(glob.replace(/^!/, '')) }));
    compiled.set(ignore, rules);
  }
  const names = relativePath.split('/');
  return rules.findLast(({ matches }) => matches(relativePath, names))?.keeps === false;
}
