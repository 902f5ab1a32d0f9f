import type { Effects, Target } from '../model/activity.ts';
import type { Intent, WriteIntent } from '../model/intent.ts';
import { checkDeadline } from '../platform/deadline.ts';
import { Disk } from './disk.ts';
import { MAX_DEPTH, MAX_EXPANDED, MAX_STEPS, TooComplex } from './limits.ts';

/** An absolute, resolved path, or a pattern of them. */
export type Place = Pick<Target, 'path' | 'glob'>;

/** What following a command has shown so far. Wherever a place is undefined, it could not be known. */
export class Trace {
  readonly intents: Intent[] = [];
  readonly effects: Effects = { targets: [], reads: [], git: [], folders: [], couldWrite: false, detaches: false };
  readonly disk = new Disk();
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

  read(place: Place | undefined): void {
    if (!place || place.glob || this.disk.kindOf(place.path) === 'folder') return;
    this.effects.reads.push(place.path);
    this.intents.push({ kind: 'read', path: place.path });
  }

  write(place: Place | undefined, how: WriteIntent['how'], source?: Place): WriteIntent | undefined {
    this.spend();
    if (!place) return void this.couldWrite();
    const from = source && !source.glob ? { from: source.path } : {};
    const intent: WriteIntent = { kind: 'write', path: place.path, how, ...from };
    this.effects.targets.push({ ...place, how, ...from });
    this.intents.push(intent);
    if (this.disk.kindOf(place.path) === 'absent') this.disk.set(place.path, 'file');
    return intent;
  }

  remove(place: Place | undefined, recursive: boolean, to?: Place): void {
    this.spend();
    if (!place) return this.couldWrite();
    this.intents.push({ kind: 'remove', path: place.path, recursive, ...(to && { to: to.path }) });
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
