import { unreportedDisappearances } from '../alerts/losses.ts';
import { reportTooLarge } from '../alerts/too-large.ts';
import { reportTwoWriters } from '../alerts/two-writers.ts';
import type { Config } from '../config/config.ts';
import type { Status } from '../git/status.ts';
import type { Worktree } from '../model/worktree.ts';
import { Ownership, type WovenFile } from '../ownership/ownership.ts';
import type { Sessions } from '../sessions/sessions.ts';
import { versionsOf } from '../snapshots/files-to-save.ts';
import { type FileToSave, saveSnapshot } from '../snapshots/save.ts';

export interface Look {
  worktree: Worktree;
  config: Config;
  status: Status;
  /** First called after git has looked, so that the logs are no older than the files. */
  sessions: () => Sessions;
}

export interface Reading {
  /** The files from which lines have gone that nobody has been told of. */
  withLosses: WovenFile[];
  /** The paths that could not be saved, and are worth another try. */
  failed: string[];
}

function save({ worktree, config }: Look, files: FileToSave[]): string[] {
  const { unsaved } = saveSnapshot(worktree, config, { root: worktree.root, files, cause: { kind: 'seen' } });
  reportTooLarge(worktree, config, unsaved);
  return unsaved.filter(({ why }) => why === 'failed').map(({ path }) => path);
}

/** Journals whose the changes in a batch of files are, saves the files, and posts where two sessions write one. */
export function readFiles(look: Look, paths: string[]): Reading {
  const { worktree, config, status } = look;
  const dirty = new Set(status.files.map(({ path }) => path));
  const withoutOwners = (path: string): FileToSave => ({ path, owners: [], clean: !dirty.has(path) || undefined });
  let files: WovenFile[];
  try {
    files = new Ownership(look.sessions(), config, () => status).glanceAt(paths);
  } catch (error) {
    // Work is saved even if whose it is cannot be told.
    save(look, paths.map(withoutOwners));
    throw error;
  }
  const failed = save(
    look,
    files.flatMap((file) => (file.dirty ? versionsOf(file) : withoutOwners(file.path))),
  );
  reportTwoWriters(worktree, config, look.sessions(), files);
  return { withLosses: files.filter((file) => unreportedDisappearances(worktree, [file]).length > 0), failed };
}
