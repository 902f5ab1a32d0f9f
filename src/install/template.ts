import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageDir } from '../platform/places.ts';

/** Scripts in the package's `hooks` folder that are installed only with their `@BLANKS@` filled in. */
export const TEMPLATES = ['launcher', 'dispatcher'] as const;

/** One word for any POSIX sh, which has no `$'...'`. */
export const shWord = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;

export function fillTemplate(name: (typeof TEMPLATES)[number], blanks: Record<string, string>): string {
  const template = readFileSync(join(packageDir(), 'hooks', name), 'utf8');
  return template.replace(/@([A-Z_]+)@/g, (blank, key: string) => blanks[key] ?? blank);
}
