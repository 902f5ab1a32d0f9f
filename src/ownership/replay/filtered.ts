// A file under a git filter cannot be compared with HEAD's version without running the filter, which the gates never do.
// So it is owned whole, by the edits and commands that have written it since it was last committed.
import { keyOf } from '../../files/key.ts';
import { type IndexedFile, indexedFiles } from '../../git/filters.ts';
import { recentRevisions } from '../../git/history.ts';
import { type Author, authorOf } from '../../journal/authors.ts';
import type { SeenVersion } from '../../journal/versions.ts';
import type { Touch } from '../../model/activity.ts';
import type { Mark, Weave } from '../../model/weave.ts';
import type { Worktree } from '../../model/worktree.ts';
import { shortPath } from '../../platform/paths.ts';
import { targets } from '../../sessions/activity/targets.ts';
import { madeBy, share } from '../weave/marks.ts';
import { isOwned, present } from '../weave/weave.ts';
import { markOfEdit } from './adopt.ts';
import { changeTimeOf, readDiskVersion } from './disk-version.ts';
import { neverSeen, type Observer, type StaleFile } from './look.ts';
import { CLOCK_SLACK, ranAt } from './timeline.ts';

export interface FilteredFile extends StaleFile {
  /** The working file that HEAD's version was made from, if the index still knows it. */
  committed?: IndexedFile;
}

/**
 * The files with `cleanAt` moved up to their last whole commit, and with what has touched them since. A commit of one
 * session's lines spends only that session's calls.
 */
export function sinceLastCommit({ sessions }: Observer, worktree: Worktree, files: StaleFile[]): FilteredFile[] {
  const pathsOf = (some: StaleFile[]): string[] => some.map(({ path }) => path);
  const tracked = files.filter(({ dirty }) => dirty?.head);
  const indexed = indexedFiles(worktree, pathsOf(tracked.filter(({ dirty }) => !dirty?.staged)));
  const revisions = tracked.length > 0 ? recentRevisions(worktree, pathsOf(tracked)) : [];
  return files.map((file) => {
    const committed = indexed.get(file.path);
    const authors = revisions
      .filter(({ path }) => path === file.path)
      // Git rounds a commit's time down to the second.
      .map(({ commit }): Author => authorOf(worktree, commit.hash) ?? { sessions: [], at: commit.at + 1000 });
    const isSplit = ({ split }: Author): boolean => Boolean(split?.includes(shortPath(worktree.root, file.path)));
    const committedAt = authors.find((author) => !isSplit(author))?.at ?? 0;
    const cleanAt = committed ? committed.modifiedAt + CLOCK_SLACK : Math.max(file.cleanAt, committedAt);
    const isSpent = ({ session, at }: Touch): boolean =>
      at <= cleanAt || authors.some((one) => isSplit(one) && one.at > at && one.sessions.includes(session));
    return {
      ...file,
      committed,
      cleanAt,
      touches: sessions.touches(file.path, cleanAt).filter((one) => !isSpent(one)),
    };
  });
}

/** The mark of a call that wrote the file, `reverted` for one that undid what came before, else undefined. */
function markOfTouch(
  touch: Touch,
  { path, stat, committed }: FilteredFile,
  changedAt: number,
): Mark | 'reverted' | undefined {
  if (touch.kind === 'read' || changedAt < touch.at - CLOCK_SLACK) return undefined;
  if (touch.kind === 'edit') return markOfEdit(touch);
  const target = touch.effects.targets.findLast((one) => targets(one, path));
  if (!target || target.origin === 'fixer' || (target.how === 'remove' && stat)) return undefined;
  if (target.how === 'revert') return ranAt(touch, changedAt) ? 'reverted' : undefined;
  const isUnsure = touch.failed || target.origin === 'script' || (target.path !== path && target.how !== 'remove');
  // `touch` counts as appending, and appends nothing.
  const addsNothing = target.how === 'append' && stat?.size === committed?.size;
  if (addsNothing || (isUnsure && !ranAt(touch, changedAt))) return undefined;
  return { owners: [touch.session], evidence: 'command', at: touch.at, ...madeBy(touch) };
}

function markOfFile({ timeline }: Observer, file: FilteredFile, changedAt: number): Mark | undefined {
  let mark: Mark | undefined;
  for (const touch of file.touches) {
    const next = markOfTouch(touch, file, changedAt);
    if (next) mark = next === 'reverted' ? undefined : mark ? share(mark, next) : next;
  }
  const { dirty, stat, committed } = file;
  // With its filter off, git calls a file changed as soon as its time is. Only its size shows that it really is.
  const hasChanged = !dirty?.head || dirty.staged || !stat || (committed && committed.size !== stat.size);
  if (mark || !hasChanged) return mark;
  return { owners: [], at: changedAt, byPerson: (stat && timeline.isQuietAt(changedAt)) || undefined };
}

export function lookAtFiltered(observer: Observer, file: FilteredFile): SeenVersion {
  const { path, dirty, seen, touches } = file;
  const seenAt = Date.now();
  const { lines, stat, signature } = readDiskVersion(path, file.stat);
  const changedAt = stat?.ctimeMs ?? changeTimeOf(path);
  const [head, text] = [dirty?.head?.hash ?? '', `\0${keyOf(lines.join('\n'))}`];
  // The same content against the same HEAD has the same owners, also when it has been in a stash.
  const known = seen?.head === head ? present(seen.weave).find((one) => one.text === text && isOwned(one)) : undefined;
  const mark = known?.mark ?? markOfFile(observer, { ...file, stat }, changedAt);
  const removal: Weave = head ? [{ text: `\0${head}`, mark, removed: true }] : [];
  const provisional = observer.timeline.isSettledAt(changedAt) ? undefined : true;
  return {
    ...neverSeen(file, head, []),
    seenAt,
    signature,
    changedAt,
    isFiltered: true,
    weave: mark ? [...removal, ...(stat ? [{ text, mark }] : [])] : [{ text }],
    touched: { owners: [], at: changedAt, provisional },
    applied: touches.map(({ call }) => call),
  };
}
