// Saves files for a gate, and says exactly which could not be saved. Running out of time is one such reason, and no error.
import { commandLineOf } from '../git/global-options.ts';
import { isGuarded, worktreeAt, worktreeOf } from '../git/locate.ts';
import { knownStatus, statusOf } from '../git/status-cache.ts';
import type { Footprint } from '../model/footprint.ts';
import type { Intent } from '../model/intent.ts';
import { inBatches } from '../snapshots/batches.ts';
import { callerId } from '../model/session.ts';
import { clip } from '../model/text.ts';
import type { WovenFile } from '../ownership/ownership.ts';
import { OutOfTime } from '../platform/deadline.ts';
import { diskVersionOf, indexVersionOf, versionsOf } from '../snapshots/files-to-save.ts';
import { type FileToSave, type Saved, saveSnapshot, unsavable, type Unsaved } from '../snapshots/save.ts';
import { onlyInIndex } from '../snapshots/staged.ts';
import type { Cause } from '../snapshots/store.ts';
import { unsavedNote } from '../wording/snapshots.ts';
import type { Context } from './context.ts';

export type Kept = Omit<Saved, 'id'>;

const REPLACES_INDEX_ENTRIES = /^(add|checkout|commit|read-tree|reset|restore|rm|stash|switch|update-index)$/;

/** A file counts as saved only if all of its versions were. */
function joined(results: Kept[]): Kept {
  const unsaved = new Map(results.flatMap((result) => result.unsaved).map((one) => [one.path, one]));
  const saved = new Set(results.flatMap((result) => result.saved).filter((path) => !unsaved.has(path)));
  return { saved: [...saved], unsaved: [...unsaved.values()] };
}

const noneSaved = (paths: string[], why: Unsaved['why']): Kept => ({
  saved: [],
  unsaved: paths.map((path) => ({ path, why })),
});

/** Saves each file in its own repository's store or, if that is not guarded, in the caller's. */
export function keep(
  context: Context,
  files: WovenFile[],
  cause: Omit<Cause, 'by'>,
  versions: (file: WovenFile) => FileToSave[] = versionsOf,
): Kept {
  const worktrees = new Map(files.map(({ worktree }) => [worktree?.root, worktree]));
  const results = [...worktrees].map(([root, worktree]) => {
    const place = worktree && isGuarded(worktree) ? worktree : context.worktree;
    // Nothing was promised for a file that no guarded repository is concerned with.
    if (!place) return joined([]);
    const own = files.filter((file) => file.worktree?.root === root).flatMap(versions);
    return saveSnapshot(place, context.config, { root, files: own, cause: { ...cause, by: callerId(context.caller) } });
  });
  return joined(results);
}

/** The files and bulk folders that the command would replace or remove on disk. */
function pathsOnDisk({ discards, overwrites = [], removesWorktrees = [] }: Footprint): string[] {
  const removed = removesWorktrees.flatMap((root) => worktreeAt(root) ?? []).map((one) => statusOf(one));
  const files = [...(discards?.files ?? []), ...overwrites, ...removed.flatMap((status) => status.files)];
  return [...files.map(({ path }) => path), ...removed.flatMap(({ bulk }) => bulk)];
}

/** The files with a version that exists only in an index which the command may change. */
function pathsInIndex(intent: Intent): string[] {
  const line = intent.kind === 'git' ? commandLineOf(intent) : undefined;
  const worktree = line && worktreeOf(line.cwd);
  if (!line || !worktree) return [];
  // Working out the footprint of an alias for such a command has read the status already.
  const status = REPLACES_INDEX_ENTRIES.test(line.words[0] ?? '') ? statusOf(worktree) : knownStatus(worktree);
  return status?.files.filter(onlyInIndex).map(({ path }) => path) ?? [];
}

/** Whether a command with no footprint must be preceded by a snapshot all the same. */
export const losesStagedVersion = (intents: Intent[]): boolean => intents.flatMap(pathsInIndex).length > 0;

export const hasWork = ({ dirty, changes }: WovenFile): boolean =>
  dirty !== undefined || changes.some(({ owners }) => owners.length > 0);

/** Looking at a file also journals whose its lines are, before the command can destroy the evidence. */
export function keepPaths(context: Context, paths: string[], save: (files: WovenFile[]) => Kept): Kept[] {
  // In batches, so that the time is not all spent on looking before anything has been saved.
  return inBatches([...new Set(paths)]).map((batch) => {
    try {
      return save(context.ownership.glanceAt(batch).filter(hasWork));
    } catch (error) {
      if (!(error instanceof OutOfTime)) throw error;
      return noneSaved(batch, 'out-of-time');
    }
  });
}

/** Saves what a command is about to destroy, on disk and in the index. The context's notes name what was not saved. */
export function keepBeforeCommand(
  context: Context,
  { intents, footprints, command }: { intents: Intent[]; footprints: Footprint[]; command: string },
): Kept {
  const cause = { kind: 'before-command', command: clip(command, 500) } as const;
  const onDisk = footprints.flatMap(pathsOnDisk);
  const tooLarge = onDisk.flatMap((path) => unsavable(context.config, worktreeOf(path), [path]));
  const leftOut = new Set(tooLarge.map(({ path }) => path));
  const kept = joined([
    { saved: [], unsaved: tooLarge },
    ...keepPaths(
      context,
      onDisk.filter((path) => !leftOut.has(path)),
      (files) => keep(context, files, cause, (file) => [diskVersionOf(file)]),
    ),
    ...keepPaths(context, intents.flatMap(pathsInIndex), (files) => keep(context, files, cause, indexVersionOf)),
  ]);
  // Whoever removes a large file or folder by name expects no copy. Git reaches files that the caller did not think of.
  const byName = new Set(footprints.filter(({ intent }) => intent.kind !== 'git').flatMap(pathsOnDisk));
  const news = kept.unsaved.filter(({ path }) => !(leftOut.has(path) && byName.has(path)));
  if (news.length > 0) context.notes.push(unsavedNote(context.worktree?.root, news));
  // An edit destroys nothing that it does not name, so this is an ordinary look.
  const edited = footprints.flatMap(({ intent, writes = [], overwrites }) =>
    intent.kind === 'write' && !overwrites ? writes : [],
  );
  keepPaths(context, edited, (files) => keep(context, files, { kind: 'seen' }));
  return kept;
}
