// Changes that left a file keep their owner when they come back: from a stash, a snapshot, a copy or an edit.
import { addTo } from '../../model/lists.ts';
import type { SessionId } from '../../model/session.ts';
import type { Departed, Strand, Weave } from '../../model/weave.ts';
import { isTrivial, lineKey } from '../weave/lines.ts';
import { isSomebodys } from '../weave/weave.ts';
import type { Explanation } from './explain.ts';

/** After this long, a session that writes a line which it once removed is more likely writing its own. */
const PUT_BACK_WITHIN = 3_600_000;
/** For this long, a program that read the file before a line went may still write that line back. */
const STALE_VIEW = 30_000;

export const changeKey = ({ text, removed }: Strand): string => `${removed ? '-' : '+'}${lineKey(text)}`;

const isTelling = ({ text, removed }: Strand): boolean => !removed && !isTrivial(text);

/** The same for the changes that one edit made and that went together. */
const groupOf = ({ mark, at }: Departed): string => `${mark.at} ${at}`;

/** Whether somebody other than its owners made it go, or a stash only hides it. */
const wasTakenAway = ({ lost, by, mark, stashedBy }: Departed): boolean =>
  lost && (!!stashedBy || !by || !mark.owners.includes(by));

/** The lines of others that a session has lately changed or removed. */
export const lentTo = (session: SessionId, departed: Departed[]): Departed[] =>
  departed.filter(({ by, at, mark }) => by === session && mark.writer !== session && Date.now() - at < PUT_BACK_WITHIN);

/**
 * The departed changes that a new version of the file may bring back, by `changeKey`, the latest first.
 * The changes that one edit made and that went together come back together.
 * @param likely come back if any telling line among them does
 * @param possible come back only if most do, since one line alone may be written anew by chance
 */
export function returningAmong(likely: Departed[], possible: Departed[], lines: string[]): Map<string, Departed[]> {
  const returning = new Map<string, Departed[]>();
  const groups = new Map<string, Departed[]>();
  for (const one of [...new Set([...likely, ...possible])].sort((a, b) => b.at - a.at)) {
    addTo(groups, groupOf(one), one);
  }
  const keys = new Set(groups.size > 0 ? lines.map(lineKey) : []);
  const isLikely = new Set(likely);
  for (const group of groups.values()) {
    const telling = group.filter(isTelling);
    const back = telling.filter(({ text }) => keys.has(lineKey(text))).length;
    const isBack = group.some((one) => isLikely.has(one))
      ? back > 0 || telling.length === 0
      : back > 0 && 2 * back >= telling.length;
    if (isBack) for (const one of group) addTo(returning, changeKey(one), one);
  }
  return returning;
}

/** The same for a version that no edit explains. `others` are the files that this one was moved or copied from. */
export function returningWith(
  { cause, command, mark, targeted, toldMark }: Explanation,
  departed: Departed[],
  others: { weave: Weave; departed: Departed[] }[],
  lines: string[],
): Map<string, Departed[]> {
  const moved = others.flatMap((other) => other.departed);
  if (cause === 'elbowroom') {
    // Lines that are carried to another worktree are written there before they are taken out here.
    const waiting = others.flatMap(({ weave }) => weave.filter(isSomebodys));
    const carried = waiting.map((one) => ({ ...one, at: 0, lastSeenAt: 0, lost: false }));
    return returningAmong([...departed, ...moved, ...carried], [], lines);
  }
  const mayRestore = cause !== 'command' || mark.evidence === 'timing' || mark.inCopy;
  // A script empties the file before it writes, and two that overlap write back what the other had changed.
  const recent = targeted ? departed.filter((one) => isTelling(one) && mark.at - one.at < STALE_VIEW) : [];
  const keys = new Set(recent.length > 0 ? lines.map(lineKey) : []);
  const isWrittenBack = (one: Departed): boolean =>
    keys.has(lineKey(one.text)) && (toldMark(one)?.writer ?? one.mark.writer) === one.mark.writer;
  const writtenBack = new Set(recent.filter(isWrittenBack).map(groupOf));
  const likely = departed.filter((one) => (mayRestore && wasTakenAway(one)) || writtenBack.has(groupOf(one)));
  const possible = command ? lentTo(command.session, departed) : departed;
  return returningAmong([...likely, ...moved.filter(({ removed }) => !removed)], possible, lines);
}
