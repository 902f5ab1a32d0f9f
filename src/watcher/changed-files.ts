// Which files a look has to read. Thousands may be uncommitted, and all but a few are as they were at the last look.
import type { DirtyFile, Status } from '../git/status.ts';
import { statOf } from '../platform/disk.ts';
import { stampOf } from '../snapshots/content.ts';

/** For this long after a write, a row in a session's log may still explain it. */
export const EXPLAINABLE = 120_000;
/** Of the files written within that time, the latest are read again at each look. Gates catch up on the others. */
const MOST_READ_AGAIN = 50;
/** This many new untracked files at once are likely the start of a bulk folder, such as an install that is under way. */
const FLOOD = 100;

interface Known {
  file: DirtyFile;
  signature: string;
  changedAt: number;
}

export class ChangedFiles {
  private known = new Map<string, Known>();
  /** A file stays here until a look has finished with it. */
  private readonly due = new Set<string>();

  /** Takes in what git now says. @param wasDirty paths that a gate has seen changed since the last look */
  update({ files }: Status, wasDirty: string[]): void {
    const before = this.known;
    this.known = new Map(files.map((file) => [file.path, this.compare(file, before.get(file.path))]));
    for (const path of [...before.keys(), ...wasDirty]) if (!this.known.has(path)) this.due.add(path);
  }

  private compare(file: DirtyFile, before: Known | undefined): Known {
    // The same object means that no event named the file, so git was not asked about it.
    if (before?.file === file) return before;
    const stat = statOf(file.path);
    const signature = `${stampOf(stat)} ${file.head?.hash} ${file.index?.hash}`;
    if (signature === before?.signature) return { ...before, file };
    this.due.add(file.path);
    return { file, signature, changedAt: stat?.ctimeMs ?? Date.now() };
  }

  /** The due files that are better left until the writing has stopped. */
  flood(): Set<string> {
    const untracked = [...this.due].filter((path) => this.known.get(path)?.file.untracked);
    return new Set(untracked.length >= FLOOD ? untracked : []);
  }

  /** The latest writes come first. */
  toRead(): string[] {
    const changedAt = (path: string): number => this.known.get(path)?.changedAt ?? Number.MAX_SAFE_INTEGER;
    const latestFirst = (a: string, b: string): number => changedAt(b) - changedAt(a);
    const since = Date.now() - EXPLAINABLE;
    const recent = [...this.known.keys()].filter((path) => changedAt(path) > since).sort(latestFirst);
    return [...new Set([...this.due, ...recent.slice(0, MOST_READ_AGAIN)])].sort(latestFirst);
  }

  finish(path: string): void {
    this.due.delete(path);
  }

  readAgain(paths: Iterable<string> = this.known.keys()): void {
    for (const path of paths) this.due.add(path);
  }

  /** The files that have uncommitted changes, or had them and have not been dealt with. */
  get paths(): string[] {
    return [...new Set([...this.known.keys(), ...this.due])];
  }
}
