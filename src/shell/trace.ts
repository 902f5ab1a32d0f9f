import type { Effects, Target } from '../model/activity.ts';
import type { Intent, RemoveIntent, WriteIntent } from '../model/intent.ts';
import { checkDeadline } from '../platform/deadline.ts';
import { Disk } from './disk.ts';
import { coverEverything, linesOf, type Excerpt } from './excerpt.ts';
import { Flow } from './flow.ts';
import { MAX_DEPTH, MAX_EXPANDED, MAX_STEPS, TooComplex } from './limits.ts';

/** An absolute, resolved path, or a pattern of them. */
export type Place = Pick<Target, 'path' | 'glob'>;

/** A write that has begun. What it is filled with is known only once its command has been followed. */
export interface OpenFile {
  intent: WriteIntent;
  target: Target;
}

/** What following a command has shown so far. Wherever a place is undefined, it could not be known. */
export class Trace {
  readonly intents: Intent[] = [];
  readonly effects: Effects = { targets: [], reads: [], git: [], folders: [], couldWrite: false, detaches: false };
  readonly disk = new Disk();
  readonly flow = new Flow();
  private readonly seen = new Set<string>();
  /** Something has run that may have made or removed files, beyond what `disk` knows. */
  private disturbed = false;
  private steps = 0;
  private characters = 0;
  private depth = 0;

  /** A command from a log is not `upcoming`: the disk may have changed in any way since. */
  constructor(readonly upcoming: boolean) {}

  /** Whether a file that `disk` lacks is sure to be missing at this point of the command. */
  get knowsDisk(): boolean {
    return this.upcoming && !this.disturbed;
  }

  spend(characters = 0, steps = 1): void {
    this.steps += steps;
    this.characters += characters;
    if (this.steps > MAX_STEPS || this.characters > MAX_EXPANDED) throw new TooComplex();
    checkDeadline();
  }

  nested<T>(run: () => T): T {
    this.spend();
    if (++this.depth > MAX_DEPTH) throw new TooComplex();
    const result = run();
    this.depth--;
    return result;
  }

  disturb(): void {
    this.disturbed = true;
  }

  couldWrite(): void {
    this.effects.couldWrite = true;
    this.disturb();
  }

  /** The text of a file that a program opens. */
  read(place: Place | undefined): Excerpt[] {
    if (place?.glob || (place && this.disk.kindOf(place.path) === 'folder')) return [];
    if (place) this.effects.reads.push(place.path);
    return this.flow.contentsOf(place?.path);
  }

  print(excerpts: Excerpt[]): void {
    this.spend(0, excerpts.length);
    this.flow.print(excerpts);
    for (const { path } of excerpts) {
      if (this.seen.has(path) || !coverEverything(this.flow.shownLines(path))) continue;
      this.seen.add(path);
      this.intents.push({ kind: 'read', path });
    }
  }

  /** Puts text from files into one. A write that carries all of a file's old text along has read it. */
  fill(intent: WriteIntent | RemoveIntent | undefined, excerpts: Excerpt[]): void {
    const path = intent?.kind === 'remove' ? intent.to : intent?.path;
    const isAppended = intent?.kind === 'write' && intent.how === 'append';
    this.flow.store(path, excerpts, isAppended);
    if (!intent || !path || isAppended || !coverEverything(linesOf(excerpts, path))) return;
    this.intents.splice(this.intents.lastIndexOf(intent), 0, { kind: 'read', path });
  }

  write(place: Place | undefined, how: WriteIntent['how'], source?: Place): OpenFile | undefined {
    this.spend();
    if (!place) return void this.couldWrite();
    const from = source && !source.glob ? { from: source.path } : {};
    const intent: WriteIntent = { kind: 'write', path: place.path, how, ...from };
    const target = { ...place, how, ...from };
    this.effects.targets.push(target);
    this.intents.push(intent);
    if (how === 'overwrite') this.flow.store(place.path, []);
    if (this.disk.kindOf(place.path) === 'absent') this.disk.set(place.path, 'file');
    return { intent, target };
  }

  /** Either place may be one that cannot be known, such as a file from `mktemp`. */
  copy(from: Place | undefined, to: Place | undefined): void {
    const excerpts = this.flow.contentsOf(from?.path);
    this.fill(this.write(to, 'overwrite', from)?.intent, excerpts);
  }

  remove(place: Place | undefined, recursive: boolean, to?: Place): void {
    this.spend();
    if (!place) return this.couldWrite();
    const intent: RemoveIntent = { kind: 'remove', path: place.path, recursive, ...(to && { to: to.path }) };
    this.intents.push(intent);
    if (to) this.fill(intent, this.flow.contentsOf(place.path));
    this.noteRemoval(place, to);
  }

  /** For `git rm` and `git mv` too, whose intent is the git command itself. */
  noteRemoval(place: Place, to?: Place): void {
    this.effects.targets.push({ ...place, how: 'remove' });
    if (to) {
      this.effects.targets.push({ ...to, how: 'overwrite', ...(!place.glob && { from: place.path }) });
      const isFolder = this.disk.kindOf(place.path) === 'folder';
      this.disk.set(to.path, isFolder ? 'folder' : 'file');
      if (isFolder) this.disturb();
    }
    this.disk.set(place.path, 'absent');
  }
}
