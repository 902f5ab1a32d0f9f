import { entriesAt } from '../../git/trees.ts';
import type { SessionId } from '../../model/session.ts';
import { type Draft, pathsOf } from '../draft.ts';
import { IndexFile, isSameEntry } from '../git/index-file.ts';
import type { UserGit } from '../git/user-git.ts';
import type { Job } from '../job.ts';
import { editsOf } from '../split/edits.ts';
import type { SplitFile } from '../selection.ts';
import { versionsOn } from '../versions.ts';
import { holdsEarlierState } from './earlier-calls.ts';

/** The same changes on another branch, which may have some of them from an earlier call. */
export function ontoBranch(
  job: Job,
  git: UserGit,
  draft: Draft,
  tip: { hash: string; name: string },
  callers: SessionId[],
): Draft {
  const there = entriesAt(job.worktree, tip.hash, pathsOf(job, draft.changes));
  const needsMerge = ({ name, path, dirty, lines }: SplitFile): boolean =>
    draft.changes.has(name) &&
    editsOf(lines).length > 0 &&
    ![dirty.head, draft.changes.get(name)].some((entry) => isSameEntry(entry, there.get(path)));
  const versions = versionsOn(
    git,
    draft.files.filter((file) => needsMerge(file) && !holdsEarlierState(git, tip.name, callers, file)),
    tip,
  );
  const merged = new Set(versions.map(({ name }) => name));
  const index = IndexFile.of(git, tip.hash);
  index.set(new Map([...draft.changes].filter(([name]) => !merged.has(name))));
  index.addContents(versions);
  return { ...draft, index, changes: index.changesSince(tip.hash) };
}
