import type { LineRange } from '../model/activity.ts';
import { linesOf, wholeFile, type Excerpt } from './excerpt.ts';

/** Past this many, further excerpts in one place are forgotten. A loop can double them in each round. */
const MOST_EXCERPTS = 1000;

/** Where the text of files goes during a command: to the session, into a pipe, or into other files. */
export class Flow {
  private readonly shown: Excerpt[] = [];
  private output = this.shown;
  /** By path. Variables, and files whose names cannot be known, share the key `undefined`. */
  private readonly stored = new Map<string | undefined, Excerpt[]>();

  print(excerpts: Excerpt[]): void {
    this.output.push(...excerpts.slice(0, MOST_EXCERPTS - this.output.length));
  }

  /** Runs a part of the command whose output does not reach the session. */
  capture<T>(run: () => T): { result: T; excerpts: Excerpt[] } {
    const outer = this.output;
    const excerpts = (this.output = []);
    const result = run();
    this.output = outer;
    return { result, excerpts };
  }

  contentsOf(path: string | undefined): Excerpt[] {
    return this.stored.get(path) ?? (path === undefined ? [] : [wholeFile(path)]);
  }

  store(path: string | undefined, excerpts: Excerpt[], isAppended = false): void {
    const kept = isAppended || path === undefined ? this.contentsOf(path) : [];
    this.stored.set(path, [...kept, ...excerpts].slice(0, MOST_EXCERPTS));
  }

  shownLines(path: string): LineRange[] {
    const visible = this.shown.filter(({ form }) => form !== 'filtered');
    return linesOf(visible, path);
  }
}
