import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageDir } from '../platform/places.ts';

/** One word for any POSIX sh, which has no `$'...'`. */
export const shWord = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;

/** A script from the package's `hooks` folder, with its `@BLANKS@` filled in. */
export function fillTemplate(name: string, blanks: Record<string, string> = {}): string {
  const template = readFileSync(join(packageDir(), 'hooks', name), 'utf8');
  return template.replace(/@([A-Z_]+)@/g, (blank, key: string) => blanks[key] ?? blank);
}
