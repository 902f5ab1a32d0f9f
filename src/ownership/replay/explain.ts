// Who made the changes that no edit explains: a command that named the file, else one that ran alone, else a person.
import { join } from 'node:path';
import type { OwnRewrite } from '../../journal/own-rewrites.ts';
import type { Command, Target } from '../../model/activity.ts';
import type { Mark, Strand } from '../../model/weave.ts';
import { takesOneSide } from '../taken-whole.ts';
import { isStandIn, isTrivial } from '../weave/lines.ts';
import { madeBy } from '../weave/marks.ts';
import type { Writer } from '../weave/writer.ts';
import {
  type Authors,
  isFixer,
  type Naming,
  NamingCommands,
  namingsOf,
  ranAtChange,
  type Unexplained,
} from './naming-commands.ts';
import { doubtAbout } from './provisional.ts';
import { checksOut, type Timeline } from './timeline.ts';

export interface Explanation extends Writer {
  /** For the file as a whole. */
  mark: Mark;
  /** The mark of a change whose text a command was told. `whileRunning`: only one that ran as the file changed. */
  toldMark(change: Strand, counterpart?: string, whileRunning?: boolean): Mark | undefined;
  /**
   * `command` named the file or ran alone, and `checkout` is git putting another version in place. `fixer` is a known
   * formatter or lint fix, `elbowroom` one of our own commands, and `unknown` a person or any of several programs.
   */
  cause: 'command' | 'checkout' | 'fixer' | 'elbowroom' | 'unknown';
  command?: Command;
  /** The files that this one was moved or copied from. */
  sources: string[];
}

function sourceOf({ path: named, from }: Target, path: string): string[] {
  return from && path.startsWith(named) ? [join(from, path.slice(named.length))] : [];
}

/** Whether it puts another version of the whole file in place. Taking one side of a conflict does not count. */
function copies({ command: { effects }, target }: Naming, path: string): boolean {
  const resolves = effects.git.some(takesOneSide);
  const printsVersion = target.how === 'overwrite' && !target.origin && effects.git.length + effects.reads.length > 0;
  return !resolves && !effects.reads.includes(path) && (target.how === 'revert' || !!target.from || printsVersion);
}

/** Whether it makes the new lines from the old ones. One replacement over a pattern of files is a codemod, told or not. */
function touchesUp({ command, target }: Naming, path: string, wasTold: boolean): boolean {
  if (wasTold) return target.how === 'modify' && target.path !== path;
  return (
    target.how === 'modify' ||
    target.how === 'append' ||
    (target.origin !== 'literal' && command.effects.reads.includes(path))
  );
}

/** The mark of a change that no command named. */
function unnamedMark(change: Unexplained, timeline: Timeline, timed: Command | undefined, isTimeKnown: boolean): Mark {
  const { changedAt, modifiedAt = changedAt } = change;
  const provisional = timeline.isSettledAt(changedAt) ? undefined : true;
  if (timed) {
    const at = Math.min(changedAt, timed.endedAt ?? Infinity);
    return { owners: [timed.session], evidence: 'timing', at, provisional, ...madeBy(timed) };
  }
  const byPerson = isTimeKnown && timeline.isQuietAt(changedAt) && timeline.isQuietAt(modifiedAt);
  return { owners: [], at: changedAt, provisional, byPerson: byPerson || undefined };
}

function namedMark({ path, changedAt }: Unexplained, authors: Naming[], last: Naming): Mark {
  return {
    owners: [...new Set(authors.map(({ command }) => command.session))],
    evidence: 'command',
    at: Math.min(changedAt, last.command.endedAt ?? Infinity),
    inCopy: copies(last, path) || undefined,
    ...madeBy(last.command),
  };
}

/** A person's change makes a line the person's too. A program's leaves it as it was. */
function touchedUp(mark: Mark, by: Mark): Mark {
  if (!by.byPerson) return mark;
  if (mark.owners.length === 0) return by;
  return { ...mark, byPerson: true, personAt: by.at, provisional: mark.byPerson ? mark.provisional : by.provisional };
}

/** A peer's command may write the file at the same moment, and keeps what it was told. */
export function explainOwnRewrite({ from }: OwnRewrite, changedAt: number, { toldMark }: Explanation): Explanation {
  const mark: Mark = { owners: [], at: changedAt, provisional: 'if-told' };
  const markFor: Writer['markFor'] = (change, counterpart) => toldMark(change, counterpart) ?? mark;
  return { mark, markFor, toldMark, targeted: false, cause: 'elbowroom', sources: from ? [from] : [] };
}

/** @param isTimeKnown false where `changedAt` is only the latest time at which the change can have been made */
export function explain(change: Unexplained, timeline: Timeline, isTimeKnown: boolean): Explanation {
  const { path, touches, changedAt } = change;
  const endsInEdit = touches.some((touch) => touch.kind === 'edit' && touch.endedAt && ranAtChange(touch, change));
  const timed = endsInEdit ? undefined : timeline.soleWriterAt(changedAt);
  const all = namingsOf(change);
  // A fixer that is given a folder may change any file in it, which proves no more than its timing does.
  const namings = all.filter((naming) => !isFixer(naming) || naming.target.path === path);
  const named = new NamingCommands(namings, change.changedWords, endsInEdit ? 'edit' : timed && 'timing');
  const unnamed = unnamedMark(change, timeline, timed, isTimeKnown && !endsInEdit && change.exists);
  const { involved } = named;
  const last = involved.at(-1);
  const mark = last ? namedMark(change, [last], last) : unnamed;
  const isCheckout = last ? involved.every(({ target }) => target.how === 'revert') : timed && checksOut(timed);
  const isFixed = involved.every(isFixer) && all.some((naming) => isFixer(naming) && naming.isRunning);

  function markOf({ authors, wereTold }: Authors): Mark {
    const author = authors.at(-1);
    if (!author) return unnamed;
    const spelledOut = author.target.origin === 'literal' && (wereTold || author.target.how === 'overwrite');
    const provisional = wereTold ? undefined : doubtAbout(author.command, timeline, changedAt);
    return { ...namedMark(change, authors, author), spelledOut: spelledOut || undefined, provisional };
  }

  let run = mark;
  function markFor(line: Strand, counterpart?: string): Mark {
    if (counterpart !== undefined || !isTrivial(line.text)) return (run = markOf(named.authorsOf(line, counterpart)));
    // Blank and punctuation-only lines follow their run, unless only one of the commands can have written them.
    const holder = line.removed ? undefined : named.soleHolderOf(line);
    return holder ? markOf({ authors: [holder], wereTold: true }) : run;
  }

  function toldMark(line: Strand, counterpart?: string, whileRunning = false): Mark | undefined {
    const found = named.authorsOf(line, counterpart);
    return found.wereTold && (!whileRunning || found.authors.every((one) => one.isRunning)) ? markOf(found) : undefined;
  }

  function touchUp(old: Mark, text: string, counterpart?: string): Mark | undefined {
    if (isCheckout || isStandIn(text)) return undefined;
    const { authors, wereTold, areRare } = named.authorsOf({ text }, counterpart);
    if (authors.length === 0) return touchedUp(old, unnamed);
    // A command that had ended before the last change may hold a common word by chance.
    const wasTold = ({ isRunning }: Naming): boolean => wereTold && (areRare || isRunning);
    return authors.every((author) => touchesUp(author, path, wasTold(author))) ? old : undefined;
  }

  const command = last?.command ?? timed;
  const reworks = involved.length > 0 && involved.every(({ target }) => target.how === 'modify');
  return {
    mark,
    markFor,
    toldMark,
    touchUp,
    isByHand: mark.byPerson,
    reworks,
    targeted: reworks && !involved.every(isFixer),
    cause: isCheckout ? 'checkout' : isFixed ? 'fixer' : command ? 'command' : 'unknown',
    command,
    sources: involved.flatMap(({ target }) => sourceOf(target, path)),
  };
}
