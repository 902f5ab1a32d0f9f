// A full `git status` of a large tree takes a good part of the second within which a write must be saved.
import { type DirtyFile, literal, MOST_NAMED, readStatus, type Status } from '../git/status.ts';
import type { Worktree } from '../model/worktree.ts';
import { isWithin } from '../platform/paths.ts';
import { inBatches } from '../snapshots/batches.ts';

/** More new files than this may have made a bulk folder, which only a reading of the whole tree shows. */
const MOST_FOUND = 200;
/** A look that no write is waiting for reads the whole tree, if the last such reading is older than this. */
const TRUSTED_FOR = 30_000;

const withFiles = (status: Status, files: DirtyFile[]): Status => ({
  ...status,
  files: [...new Map(files.map((file) => [file.path, file])).values()],
});

export const isInBulk = ({ bulk }: Status, path: string): boolean => bulk.some((folder) => isWithin(folder, path));

/** The status with these files of its bulk folders added, where git lists them. */
export function withFilesInBulk(worktree: Worktree, status: Status, paths: string[]): Status {
  if (paths.length === 0) return status;
  const read = (batch: string[]): DirtyFile[] =>
    readStatus(
      worktree,
      batch.map((path) => literal(worktree, path)),
    ).files;
  return withFiles(status, [...status.files, ...inBatches(paths).flatMap(read)]);
}

/** A worktree's status, kept up to date by asking git only about the paths that events have named. */
export class RunningStatus {
  private known?: Status;
  private wholeAt = 0;

  constructor(private readonly worktree: Worktree) {}

  /** @param touched undefined if anything may have changed */
  update(touched: string[] | undefined): Status {
    const { known } = this;
    // If git fails, the touched paths are forgotten.
    this.known = undefined;
    const isEnough =
      touched && touched.length <= MOST_NAMED && (touched.length > 0 || Date.now() - this.wholeAt < TRUSTED_FOR);
    return (this.known = (known && isEnough ? this.amend(known, touched) : undefined) ?? this.readWhole());
  }

  private readWhole(): Status {
    this.wholeAt = Date.now();
    return readStatus(this.worktree);
  }

  private amend(known: Status, touched: string[]): Status | undefined {
    const { worktree } = this;
    if (known.bulk.some((folder) => touched.some((path) => isWithin(path, folder)))) return undefined;
    const named = touched.filter((path) => !isInBulk(known, path));
    // No pathspec would mean the whole tree, and git never lists `.git`.
    const part = readStatus(worktree, [':(top,literal).git', ...named.map((path) => literal(worktree, path))]);
    if (part.head !== known.head || part.files.length > MOST_FOUND) return undefined;
    const untouched = known.files.filter((file) => !named.some((path) => isWithin(path, file.path)));
    return withFiles({ ...part, bulk: known.bulk }, [...untouched, ...part.files]);
  }
}
