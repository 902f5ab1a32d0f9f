// Which lines the caller has been shown. Naming a file is not seeing it.
import type { LineRange, Touch } from '../model/activity.ts';
import type { Change } from '../model/change.ts';
import { addTo } from '../model/lists.ts';
import { present } from '../ownership/weave/weave.ts';
import { callersOf } from '../sessions/caller/relations.ts';
import type { Context } from './context.ts';

const WHOLE: LineRange[] = [{ from: 1, to: -1 }];

function shownBy(touch: Touch, path: string): LineRange[] {
  if (touch.kind === 'read') return touch.shown ?? WHOLE;
  if (touch.kind !== 'command' || !touch.endedAt || touch.isCutShort || !touch.effects.reads.includes(path)) return [];
  return touch.effects.shown?.[path] ?? WHOLE;
}

function isInRange({ kind, line }: Change, { from, to }: LineRange, lineCount: number): boolean {
  const [first = 1, last = lineCount] = [from, to].map((end) => (end < 0 ? lineCount + 1 + end : end));
  if (kind === 'file') return first <= 1 && last >= lineCount;
  // A removed line is numbered as in HEAD, which may lie past the end of the file.
  const place = Math.min(line, lineCount);
  return first <= place && place <= last;
}

export function unseenAmong({ sessions, caller, ownership }: Context, changes: Change[]): Change[] {
  const callers = callersOf(caller);
  const byPath = new Map<string, Change[]>();
  // Whoever wrote a line last has seen it.
  for (const change of changes) {
    if (change.byPerson || !callers.includes(change.owners.at(-1) ?? '')) addTo(byPath, change.path, change);
  }
  return [...byPath].flatMap(([path, inFile]) => {
    const since = inFile.reduce((first, { at }) => Math.min(first, at), Infinity);
    const views = sessions
      .touches(path, since)
      .filter(({ session }) => callers.includes(session))
      .flatMap((touch) => shownBy(touch, path).map((range) => ({ range, at: touch.endedAt ?? touch.at })));
    const lineCount = present(ownership.of(path).weave).length;
    return inFile.filter(
      (change) => !views.some(({ range, at }) => at >= change.at && isInRange(change, range, lineCount)),
    );
  });
}
