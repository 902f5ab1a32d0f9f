// Which of the shell commands that named a file made which of its changes.
import type { Command, Target, Touch } from '../../model/activity.ts';
import type { Strand } from '../../model/weave.ts';
import { targets } from '../../sessions/activity/targets.ts';
import { wordsOf } from '../weave/lines.ts';
import { madeBy } from '../weave/marks.ts';
import { CLOCK_SLACK, ranAt } from './timeline.ts';
import { holds, keyWords, shareHeld } from './told.ts';

/** A change of a file that no edit explains. */
export interface Unexplained {
  path: string;
  /** What touched the file since it was last seen. */
  touches: Touch[];
  /** What changed before this time is already explained. */
  since: number;
  /** When the version that was last seen had been written. */
  previousAt: number;
  /** The calls that have lines in that version. */
  seenCalls: Set<string | undefined>;
  /** When the file last changed in any way. */
  changedAt: number;
  /** When its content last changed, if the file says so. It is earlier after a `chmod` or a rename. */
  modifiedAt?: number;
  exists: boolean;
  /** The words that came into the file or left it. */
  changedWords: Set<string>;
}

export interface Naming {
  command: Command;
  target: Target;
  /** It ran when the file last changed. */
  isRunning: boolean;
  /** It began after the version that was last seen, so whatever it wrote is still to be found. */
  isUnseen: boolean;
  /** It must have written the file, where a script, a pattern or a failed command only may have. */
  isCertain: boolean;
}

export interface Authors {
  authors: Naming[];
  wereTold: boolean;
  /** What they were told has words that are new to the file, or gone from it. */
  areRare?: boolean;
}

const TOLD = 0.5;

export const isFixer = ({ target }: Naming): boolean => target.origin === 'fixer';

/** Whether the text that it writes can be expected in the command's own. */
const showsText = ({ target: { how, origin } }: Naming): boolean => (origin ? origin !== 'fixer' : how === 'modify');

const canBeTold = (naming: Naming): boolean =>
  !isFixer(naming) && naming.target.how !== 'remove' && naming.target.how !== 'revert';

export const ranAtChange = (touch: Touch, { changedAt, modifiedAt }: Unexplained): boolean =>
  ranAt(touch, changedAt) || (modifiedAt !== undefined && ranAt(touch, modifiedAt));

export function namingsOf(change: Unexplained): Naming[] {
  const { path, since, previousAt, seenCalls, changedAt, exists } = change;
  return change.touches.flatMap((command) => {
    if (command.kind !== 'command' || changedAt < command.at - CLOCK_SLACK) return [];
    const isRunning = ranAtChange(command, change);
    if (!isRunning && (command.endedAt ?? Infinity) < since) return [];
    const named = command.effects.targets.filter((one) => targets(one, path) && !(one.how === 'remove' && exists));
    const isUnseen = previousAt < command.at + CLOCK_SLACK && !seenCalls.has(madeBy(command).edit);
    // A command that writes a file and then formats it does two things, and only the first is told any text.
    const parts = [
      named.findLast(({ origin }) => origin === 'fixer'),
      named.findLast(({ origin }) => origin !== 'fixer'),
    ];
    return parts.flatMap((target) => {
      if (!target) return [];
      // A file that is gone has no time of its own, so a removal counts whenever it ran.
      const isSure = target.how === 'revert' ? !exists : target.path === path || target.how === 'remove';
      const isCertain = isSure && !command.failed && target.origin !== 'script';
      return { command, target, isRunning, isUnseen, isCertain };
    });
  });
}

const firstOf = (...groups: Naming[][]): Naming[] => groups.find(({ length }) => length > 0) ?? [];

/**
 * How much of a change's key words a command must hold to be its author. One that began before the version last seen
 * has probably written already, so words as common as `const` do not point to it.
 */
function shareNeeded({ isUnseen, isRunning }: Naming, areRare: boolean): number {
  if (isUnseen) return TOLD;
  return areRare ? (isRunning ? TOLD : 1) : Infinity;
}

/** A command quotes lines to say where its own go: a new line after it was written, and an old one before it went. */
function withoutQuoters(tied: Naming[], { removed }: Strand, counterpart: string | undefined): Naming[] {
  const precedes = (one: Naming, other: Naming): boolean =>
    !one.command.failed && !other.command.failed && one.command.at < other.command.at;
  const namings = firstOf(
    tied.filter(({ isUnseen }) => isUnseen),
    tied,
  );
  const isDeletion = removed && counterpart === undefined;
  return namings.filter((one) => !namings.some((other) => (isDeletion ? precedes(one, other) : precedes(other, one))));
}

export class NamingCommands {
  /** Those whose text shows in the file's changes. */
  readonly shown: Naming[];
  private readonly tellable: Naming[];
  private readonly fixers: Naming[];
  private readonly forAdded: Naming[];
  private readonly forRemoved: Naming[];

  /** @param last what else explains the file's last change, if anything does */
  constructor(
    namings: Naming[],
    private readonly changedWords: Set<string>,
    last: 'edit' | 'timing' | undefined,
  ) {
    const running = namings.filter(({ isRunning }) => isRunning);
    const isLastKnown = last !== undefined || running.length > 0;
    this.tellable = namings.filter(canBeTold);
    const words = [...changedWords].filter(({ length }) => length > 2);
    // A command that has ended owns nothing later: once its write has been seen, an unknown writer's is not its own.
    this.shown = this.tellable.filter(
      (one) => (one.isUnseen || isLastKnown) && showsText(one) && words.some((word) => holds(one.command, word)),
    );
    this.fixers = namings.filter((one) => isFixer(one) && (one.isRunning || last === 'edit'));

    const unseen = namings.filter((one) => one.isUnseen && !isFixer(one));
    const notShown = unseen.filter(
      (one) => !this.shown.includes(one) && (one.isRunning || (one.isCertain && (isLastKnown || !showsText(one)))),
    );
    const earlier = unseen.filter(({ isCertain, target }) => isCertain || target.origin === 'script');
    this.forAdded = firstOf(
      notShown,
      running.filter(isFixer),
      running,
      last === 'edit' || this.fixers.length > 0 ? earlier : [],
      this.fixers,
    );
    const overwriters = unseen.filter(({ isCertain, target }) => isCertain && target.how === 'overwrite');
    this.forRemoved = firstOf(overwriters, this.forAdded);
  }

  /** All that had a part in the changes, oldest first. */
  get involved(): Naming[] {
    const all = new Set([...this.shown, ...this.forAdded, ...this.forRemoved]);
    return [...all].sort((a, b) => a.command.at - b.command.at);
  }

  /** Of several commands whose text shows in the changes, the only one that holds a line of brackets. */
  soleHolderOf({ text }: Strand): Naming | undefined {
    const holders = this.shown.length > 1 ? this.shown.filter(({ command }) => command.text.includes(text.trim())) : [];
    return holders.length === 1 ? holders[0] : undefined;
  }

  /** Who made one change, and whether they were told its text. Several only where nothing tells them apart. */
  authorsOf(change: Strand, counterpart?: string): Authors {
    if (this.tellable.length + this.forRemoved.length === 0) return { authors: [], wereTold: false };
    const words = keyWords(change, counterpart ?? '', this.changedWords);
    const areRare = words.some((word) => this.changedWords.has(word));
    const told = this.tellable.filter((one) => shareHeld(one.command, words) >= shareNeeded(one, areRare));
    const isLayout = counterpart !== undefined && words.length === 0;
    const candidates = firstOf(told, isLayout ? this.fixers : [], change.removed ? this.forRemoved : this.forAdded);
    if (candidates.length < 2) return { authors: candidates, wereTold: told.length > 0, areRare };
    const all = wordsOf(`${change.text} ${counterpart ?? ''}`);
    const scores = candidates.map(({ command }) => shareHeld(command, words) + shareHeld(command, all) / 100);
    const best = Math.max(...scores);
    const tied = candidates.filter((_, index) => scores[index] === best);
    return told.length > 0
      ? { authors: withoutQuoters(tied, change, counterpart), wereTold: true, areRare }
      : { authors: tied, wereTold: false };
  }
}
