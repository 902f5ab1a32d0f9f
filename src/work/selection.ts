// Which edits of the surveyed files a command acts on.
import type { Change } from '../model/change.ts';
import { extended } from '../model/objects.ts';
import { findUndoings, mayBeStale } from '../ownership/undoings.ts';
import { relationsOf } from '../sessions/caller/relations.ts';
import { chooseFor, type Purpose } from './actor.ts';
import type { Job } from './job.ts';
import { withLockFiles } from './lock-files.ts';
import { type Remainder, remainderOf } from './remainder.ts';
import { type Edit, editsOf, type Line } from './split/edits.ts';
import { splitFiles } from './split/split.ts';
import type { SeenFile, Survey } from './survey.ts';

export interface SplitFile extends SeenFile {
  lines: Line[];
  /** The edits that the command acts on, in this file and in others. */
  chosen: Set<Edit>;
  /** How many of this file's changes those are. */
  share: 'all' | 'some' | 'none';
}

export interface Selection {
  files: SplitFile[];
  remainder: Remainder[];
}

/** What `stale-base` would object to. */
function staleChanges(job: Job, { actor: { sessions, caller }, ownership, files }: Survey): Change[] {
  const suspects = files.filter(({ changes }) => changes.some(mayBeStale));
  const versions = suspects.map(({ path }) => ({ path, version: { kind: 'disk' as const } }));
  const undoings = findUndoings(
    { sessions, ownership, relations: relationsOf(sessions, caller) },
    job.worktree,
    versions,
  );
  return undoings.flatMap(({ changes }) => changes);
}

/** @param isAfter overrules, where it answers, whether the actor is after an edit */
export function select(
  job: Job,
  seen: Survey,
  purpose: Purpose,
  isAfter?: (edit: Edit) => boolean | undefined,
): Selection {
  const { actor } = seen;
  const stale = purpose === 'commit' ? staleChanges(job, seen) : [];
  const split = splitFiles(purpose === 'commit' ? withLockFiles(job.worktree, seen) : seen.files, stale);
  const choice = chooseFor(actor, purpose, split.edits, isAfter);
  // Ownership is not followed in a file that the `ignore` setting names, so all of it counts as unowned.
  const takesUnowned = purpose === 'commit' && !actor.isExact;
  const files = seen.files.map((file): SplitFile => {
    const lines = split.lines.get(file.path) ?? [];
    const edits = editsOf(lines);
    const count = edits.filter((edit) => choice.chosen.has(edit)).length;
    const isAll = count === edits.length && (count > 0 || takesUnowned);
    return extended(file, { lines, chosen: choice.chosen, share: isAll ? 'all' : count > 0 ? 'some' : 'none' });
  });
  files.sort((one, other) => (one.name < other.name ? -1 : 1));
  const lines = files.flatMap((file) => file.lines);
  return { files, remainder: remainderOf(actor.sessions, lines, choice) };
}
