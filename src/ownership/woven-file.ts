// What the rest of the program is told about a file, made from the version in the journal.
import type { DirtyFile } from '../git/status.ts';
import type { SeenVersion } from '../journal/versions.ts';
import type { Change, Disappearance } from '../model/change.ts';
import type { Departed, Mark, Weave } from '../model/weave.ts';
import type { Worktree } from '../model/worktree.ts';
import type { Sessions } from '../sessions/sessions.ts';
import type { Handovers } from './handovers.ts';
import { disappearancesOf } from './replay/departures.ts';
import { IGNORED } from './replay/look.ts';
import { withoutReplaced } from './weave/replaced.ts';
import { changesOf, isOnDisk, wholeFile } from './weave/weave.ts';
import { ownTextIn } from './written-files.ts';

export interface FileOwnership {
  path: string;
  changes: Change[];
  disappearances: Disappearance[];
}

export interface WovenFile extends FileOwnership {
  worktree?: Worktree;
  dirty?: DirtyFile;
  /** The `ignore` setting keeps it from ever being at stake. */
  isIgnored?: boolean;
  /** It is under a git filter, such as LFS or git-crypt, and so is owned whole. */
  isFiltered?: boolean;
  weave: Weave;
  /** The weave, and in their places the uncommitted lines that later edits replaced. */
  history: Weave;
  departed: Departed[];
}

export function withoutChanges(path: string, worktree?: Worktree, dirty?: DirtyFile): WovenFile {
  return { path, worktree, dirty, weave: [], history: [], departed: [], changes: [], disappearances: [] };
}

function withHandovers(
  { path, weave, departed, touched }: SeenVersion,
  handovers: Handovers,
): Pick<SeenVersion, 'weave' | 'departed' | 'touched'> {
  const marks = new Map<Mark, Mark>();
  const current = (mark: Mark): Mark =>
    marks.get(mark) ?? marks.set(mark, handovers.apply(path, mark)).get(mark) ?? mark;
  return {
    weave: weave.map((strand) => {
      const { mark, replacedBy } = strand;
      return mark ? { ...strand, mark: current(mark), replacedBy: replacedBy && current(replacedBy) } : strand;
    }),
    departed: departed.map((one) => ({ ...one, mark: current(one.mark) })),
    touched: current(touched),
  };
}

/** Without a HEAD to compare with, every line counts as committed but those that a session wrote itself. */
function onlyOwnText(
  sessions: Sessions,
  { path, weave, departed }: SeenVersion,
): Pick<SeenVersion, 'weave' | 'departed'> {
  const isOwnText = ownTextIn(sessions, path);
  return {
    weave: weave.filter(isOnDisk).map((one) => (one.mark && isOwnText(one.mark) ? one : { text: one.text })),
    departed: departed.filter(({ mark }) => isOwnText(mark)),
  };
}

/** @param handovers absent outside repositories */
export function describeVersion(
  sessions: Sessions,
  handovers: Handovers | undefined,
  { path, worktree, dirty }: WovenFile,
  stored: SeenVersion,
): WovenFile {
  const seen = handovers?.areAny ? { ...stored, ...withHandovers(stored, handovers) } : stored;
  const { weave: history, departed } = !worktree || seen.head === IGNORED ? onlyOwnText(sessions, seen) : seen;
  const weave = withoutReplaced(history);
  const changes = changesOf(path, weave);
  // Git sees a difference that has no lines: a mode, or line ends.
  const differsFromHead = !seen.isFiltered && dirty?.head && !dirty.untracked && dirty.staged !== dirty.unstaged;
  if (changes.length === 0 && differsFromHead) changes.push(wholeFile(path, seen.touched));
  const disappearances = disappearancesOf(path, departed);
  return { path, worktree, dirty, isFiltered: seen.isFiltered, weave, history, departed, changes, disappearances };
}
