// The last look at a whole worktree. It says when each file was last known to be clean, and so how far back the logs matter.
import { worktreesOf } from '../git/locate.ts';
import { expireVersions, readLook, writeLook } from '../journal/versions.ts';
import type { Worktree } from '../model/worktree.ts';
import { once } from '../platform/lazy.ts';
import { isWithin } from '../platform/paths.ts';

/** The files that had changes at the last look, or had just lost them. */
export const pathsInView = (worktree: Worktree): string[] => readLook(worktree)?.paths ?? [];

/** Journals that every file but `paths` was clean at that time. */
export function recordLook(worktree: Worktree, at: number, paths: string[]): void {
  writeLook(worktree, { at, paths });
  expireVersions(worktree, () => worktreesOf(worktree).flatMap(pathsInView));
}

export class LastLook {
  /** It can list thousands of paths, and a file whose version still holds does not need it. */
  private readonly look = once(() => {
    const look = readLook(this.worktree);
    return { at: look?.at ?? 0, changed: new Set(look?.paths) };
  });

  /** @param bulk the folders whose files git's status leaves out, and of which a look therefore knows nothing */
  constructor(
    private readonly worktree: Worktree,
    private readonly bulk: () => string[],
  ) {}

  /** 0 if there has been none. */
  get at(): number {
    return this.look().at;
  }

  /** 0 if the file was not clean then. */
  cleanAt(path: string): number {
    return this.look().changed.has(path) || this.bulk().some((folder) => isWithin(folder, path)) ? 0 : this.at;
  }

  /** Adds files that have changed since, so that the next look at the whole worktree notices if they are clean again. */
  add(paths: string[]): void {
    if (paths.every((path) => this.look().changed.has(path))) return;
    const look = readLook(this.worktree);
    writeLook(this.worktree, { at: look?.at ?? 0, paths: [...new Set([...(look?.paths ?? []), ...paths])] });
  }
}
