import { resolve } from 'node:path';
import { printable, shellCommand } from '../model/text.ts';
import { realEntry, realPath, shortPath } from '../platform/paths.ts';

/** What a typed path may have been saved as: a symlink may lead to it, or may have taken its place since. */
export function spellingsOf(typed: string): string[] {
  return [...new Set([resolve(realPath('.'), typed), realEntry(typed), realPath(typed)])];
}

export const shownPath = (path: string): string => printable(shortPath(realPath('.'), path));

/** A line that offers `elbowroom <command> <path> <flags>`. */
export function offerFor(command: string, path: string, ...flags: string[]): string {
  return `  $ ${shellCommand(['elbowroom', command, shortPath(realPath('.'), path).replace(/^-/, './-'), ...flags])}`;
}
