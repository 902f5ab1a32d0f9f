// A full `git status` of a large tree takes a good part of the second within which a write must be saved.
import { literal, readStatus, type Status } from '../git/status.ts';
import type { Worktree } from '../model/worktree.ts';
import { isWithin } from '../platform/paths.ts';

const MOST_NAMED = 50;
/** A look that no write is waiting for reads the whole tree, if the last such reading is older than this. */
const TRUSTED_FOR = 5000;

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
    // No pathspec would mean the whole tree, and git never lists `.git`.
    const part = readStatus(worktree, [':(top,literal).git', ...touched.map((path) => literal(worktree, path))]);
    if (part.head !== known.head) return undefined;
    const untouched = known.files.filter((file) => !touched.some((path) => isWithin(path, file.path)));
    return { ...part, files: [...untouched, ...part.files] };
  }
}
