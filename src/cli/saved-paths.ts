import { resolve } from 'node:path';
import { repositoryOf } from '../git/locate.ts';
import { guardedRepositories } from '../install/registry.ts';
import { printable, shellCommand } from '../model/text.ts';
import type { Repository } from '../model/worktree.ts';
import { realEntry, realPath, shortPath } from '../platform/paths.ts';
import { snapshotsOf } from '../snapshots/history.ts';
import { currentRepository } from './command.ts';

/** What a typed path may have been saved as: a symlink may lead to it, or may have taken its place since. */
export function spellingsOf(typed: string): string[] {
  return [...new Set([resolve(realPath('.'), typed), realEntry(typed), realPath(typed)])];
}

/** The repository with snapshots of a path, which can be named from any folder, and may be in a removed worktree. */
export function repositoryHolding(typed: string): Repository {
  const own = repositoryOf(realEntry(typed));
  const here = repositoryOf(realPath('.'));
  if (here && own?.commonDir === here.commonDir) return here;
  const candidates = [here ?? [], own ?? [], guardedRepositories()].flat();
  return candidates.find((one) => snapshotsOf(one, spellingsOf(typed)).size > 0) ?? here ?? own ?? currentRepository();
}

export const shownPath = (path: string): string => printable(shortPath(realPath('.'), path));

/** A line that offers `elbowroom <command> <path> <flags>`. */
export function offerFor(command: string, path: string, ...flags: string[]): string {
  return `  $ ${shellCommand(['elbowroom', command, shortPath(realPath('.'), path).replace(/^-/, './-'), ...flags])}`;
}
