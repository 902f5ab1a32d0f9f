// Reports the files in which two worktrees' uncommitted and unmerged changes would conflict.
import { join } from 'node:path';
import { isReported, postFindings } from './findings.ts';
import type { Config } from '../config/config.ts';
import { isIgnored } from '../config/ignore.ts';
import { operationIn } from '../git/operation.ts';
import { fields, tryGit } from '../git/run.ts';
import type { Status } from '../git/status.ts';
import type { SessionId } from '../model/session.ts';
import type { Worktree } from '../model/worktree.ts';
import { statOf } from '../platform/disk.ts';
import { shortPath } from '../platform/paths.ts';
import type { Sessions } from '../sessions/sessions.ts';
import { stampOf } from '../snapshots/content.ts';
import { isTooLarge } from '../snapshots/save.ts';
import { conflictNote } from '../wording/alerts.ts';
import { type Side, trialMerge } from './trial-merge.ts';

/** A worktree at the last look. */
export interface Checkout {
  worktree: Worktree;
  status: Status;
  /** The live sessions that work there. */
  workers: SessionId[];
}

interface Pair {
  heads: string;
  /** What each side has committed since they parted. Absent if they have no common history. */
  committed?: string[][];
  /** The state of the files at the last trial. */
  tried?: string;
}

/** Bounds what one trial reads of files that are there only so that git can find a rename. */
const MOST_RENAME_TARGETS = 200;

const namesIn = ({ worktree, status }: Checkout): string[] =>
  status.files.map(({ path }) => shortPath(worktree.root, path));

function committedApart(sides: Checkout[]): string[][] | undefined {
  const [{ worktree }] = sides as [Checkout];
  const heads = sides.map(({ status }) => status.head ?? '');
  if (heads[0] === heads[1]) return [[], []];
  const base = tryGit(worktree, ['merge-base', ...heads])?.trim();
  if (base === undefined) return undefined;
  return heads.map((head) => fields(tryGit(worktree, ['diff-tree', '-r', '-z', '--name-only', base, head]) ?? ''));
}

function sideOf({ worktree, status }: Checkout, shared: Set<string>, isSmall: (path: string) => boolean): Side {
  const name = ({ path }: { path: string }): string => shortPath(worktree.root, path);
  const files = status.files.filter((file) => shared.has(name(file)));
  const mayRename = files.some(({ path }) => !statOf(path));
  const added = mayRename ? status.files.filter(({ head, path }) => !head && isSmall(path)) : [];
  const uncommitted = [...new Set([...files, ...added.slice(0, MOST_RENAME_TARGETS)].map(name))];
  return { worktree, head: status.head ?? '', uncommitted };
}

/** For a moment during a switch, the files are those of one branch and HEAD is still the other. */
const isSettledOnItsHead = ({ worktree, status }: Checkout): boolean =>
  !statOf(join(worktree.gitDir, 'index.lock')) && tryGit(worktree, ['rev-parse', 'HEAD'])?.trim() === status.head;

export class ComingConflicts {
  private readonly pairs = new Map<string, Pair>();

  /** Tries each pair of which one is in `changed`. */
  report(config: Config, sessions: Sessions, checkouts: Checkout[], changed: Set<string>): void {
    // In the middle of a merge or rebase, HEAD and the files are not anybody's work.
    const settled = checkouts.filter(({ worktree, status }) => status.head && !operationIn(worktree));
    settled.sort((a, b) => (a.worktree.root < b.worktree.root ? -1 : 1));
    for (const [index, one] of settled.entries())
      for (const other of settled.slice(index + 1))
        if (changed.has(one.worktree.root) || changed.has(other.worktree.root))
          this.compare(config, sessions, one, other);
  }

  forget(): void {
    this.pairs.clear();
  }

  private compare(config: Config, sessions: Sessions, one: Checkout, other: Checkout): void {
    const sides = [one, other];
    // Branches that were left lying are no news.
    if (sides.every(({ status, workers }) => status.files.length + workers.length === 0)) return;
    const roots = sides.map(({ worktree }) => worktree.root);
    const heads = sides.map(({ status }) => status.head).join(' ');
    let pair = this.pairs.get(roots.join('\0'));
    if (pair?.heads !== heads) this.pairs.set(roots.join('\0'), (pair = { heads, committed: committedApart(sides) }));
    const { committed } = pair;
    if (!committed) return;

    const keyFor = (name: string): string =>
      JSON.stringify(['conflict', roots, sides.map(({ status }) => status.branch), name]);
    const isSmall = (path: string): boolean => !isTooLarge(config, statOf(path));
    const isNews = (name: string): boolean => !isIgnored(config, name) && !isReported(one.worktree, keyFor(name));
    const [ours, theirs] = sides.map((side, index) => new Set([...namesIn(side), ...(committed[index] ?? [])]));
    const shared = [...(ours ?? [])].filter(
      (name) => theirs?.has(name) && roots.every((root) => isSmall(join(root, name))),
    );
    if (!shared.some(isNews)) return;
    const [a, b] = sides.map((side) => sideOf(side, new Set(shared), isSmall)) as [Side, Side];
    const state = [a, b]
      .flatMap(({ worktree, uncommitted }) => uncommitted.map((name) => stampOf(statOf(join(worktree.root, name)))))
      .join();
    if (pair.tried === state) return;

    const conflicts = trialMerge(a, b).filter(isNews);
    if (conflicts.length > 0 && sides.every(isSettledOnItsHead)) {
      const named = sides.map(({ worktree, status, workers }) => ({
        root: worktree.root,
        branch: status.branch,
        workers,
      }));
      const text = conflictNote(sessions, named, conflicts);
      postFindings(one.worktree, config, conflicts.map(keyFor), { text, cwd: one.worktree.root });
    }
    if (!conflicts.some(isNews)) pair.tried = state;
  }
}
