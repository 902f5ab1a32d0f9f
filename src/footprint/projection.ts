import { existsSync } from 'node:fs';
import { operationIn } from '../git/operation.ts';
import { statusOf } from '../git/status-cache.ts';
import { type DirtyFile, readStatus, type Status } from '../git/status.ts';
import { entriesAt } from '../git/trees.ts';
import type { Operation } from '../model/footprint.ts';
import type { Worktree } from '../model/worktree.ts';
import { statOf } from '../platform/disk.ts';
import { type Content, contentOf, type PendingFile, pendingFile, setIndex } from './pending-file.ts';

/** A commit that may not exist yet. */
export interface Tip {
  /** The newest commit below it that does exist. */
  base?: string;
  /** How many commits the command will have put on top of that. Infinity where that cannot be told. */
  fresh: number;
}

export const UNKNOWN_TIP: Tip = { fresh: Infinity };

export interface Head {
  tip: Tip;
  branch?: string;
  /** What `-` means, once the command has switched. */
  previous?: string;
}

/** The files at or below a path whose text live sessions wrote themselves. */
export type WrittenBelow = (path: string) => string[];

const untracked = (path: string): DirtyFile => ({
  path,
  staged: false,
  unstaged: true,
  untracked: true,
  unmerged: false,
});

/** One worktree as the earlier parts of a command will leave it. Git is asked only when something is needed. */
export class Projection {
  operation?: Operation;
  /** The command has written here, so there may be changes beyond `files`. */
  written = false;
  private loaded?: { status: Status; head: Head; files: PendingFile[] };

  constructor(
    readonly worktree: Worktree,
    private readonly writtenBelow: WrittenBelow,
    private readonly privateIndex?: string,
  ) {
    this.operation = operationIn(worktree);
  }

  /** As things are before anything runs. */
  get status(): Status {
    return this.load().status;
  }

  get head(): Head {
    return this.load().head;
  }

  get files(): PendingFile[] {
    return this.load().files;
  }

  /** What a commit has for each of `files`. One that does not exist yet is taken to agree with HEAD. */
  contentsAt({ base, fresh }: Tip): (file: PendingFile) => Content {
    if (fresh > 0 || !base) return (file) => file.head;
    if (base === this.status.head) return (file) => file.committed;
    const paths = this.files.map((file) => file.path);
    const entries = entriesAt(this.worktree, base, paths);
    return (file) => contentOf(entries.get(file.path));
  }

  /** Points HEAD elsewhere, and leaves the index and the disk. */
  moveHead(tip: Tip, contentFor = this.contentsAt(tip)): void {
    for (const file of this.files) file.head = contentFor(file);
    this.head.tip = tip;
  }

  private load(): NonNullable<Projection['loaded']> {
    if (this.loaded) return this.loaded;
    const { worktree, privateIndex } = this;
    const isMade = privateIndex !== undefined && existsSync(privateIndex);
    const status = isMade ? readStatus(worktree, [], { env: { GIT_INDEX_FILE: privateIndex } }) : statusOf(worktree);
    // A folder of bulk is one untracked thing, beside the files in it that sessions wrote.
    const bulk = status.bulk.flatMap((folder) => [folder, ...this.writtenBelow(folder).filter((path) => statOf(path))]);
    const files = [...status.files, ...bulk.map(untracked)].map(pendingFile);
    // A private index that is still to be made will most likely be filled from HEAD.
    if (privateIndex && !isMade) for (const file of files) setIndex(file, file.head);
    return (this.loaded = { status, files, head: { tip: { base: status.head, fresh: 0 }, branch: status.branch } });
  }
}
