// What a command leaves alone, as rows for its report.
import type { Change } from '../model/change.ts';
import { extended } from '../model/objects.ts';
import type { SessionId } from '../model/session.ts';
import type { Sessions } from '../sessions/sessions.ts';
import type { Choice } from './split/choose.ts';
import type { Edit, Line } from './split/edits.ts';
import { isOpaque } from './split/entangle.ts';

export interface Remainder {
  path: string;
  /** `waiting`: wanted, but entangled. `stale`: it would undo a commit. `other`: somebody else's. */
  why: 'waiting' | 'stale' | 'other';
  /** Whom it waits for, or whose it is. Empty if that work is unowned. */
  owners: SessionId[];
  changes: Change[];
}

function changeOf(line: Line, { mark }: Edit): Change {
  const { path, text, onDisk, inHead } = line;
  if (isOpaque(line)) return extended(mark, { path, kind: 'file', line: 0, text: '' });
  return extended(mark, { path, kind: onDisk ? 'added' : 'removed', line: onDisk ?? inHead ?? 0, text });
}

/** One row for each file, reason and set of owners. */
export function remainderOf(sessions: Sessions, lines: Line[], { chosen, waiting }: Choice): Remainder[] {
  const rows = new Map<string, Remainder>();
  for (const line of lines) {
    const edit = line.onDisk ? line.addedBy : line.inHead ? line.removedBy : undefined;
    if (!edit || chosen.has(edit)) continue;
    const why = waiting.has(edit) ? 'waiting' : edit.kind === 'stale' ? 'stale' : 'other';
    const authors = why === 'stale' ? [] : (waiting.get(edit) ?? edit.authors);
    const owners = [...new Set(authors.map((id) => sessions.holder(id)?.id ?? id))];
    const key = `${why} ${owners.join()} ${line.path}`;
    const row = rows.get(key) ?? { path: line.path, why, owners, changes: [] };
    rows.set(key, row);
    row.changes.push(changeOf(line, edit));
  }
  return [...rows.values()];
}
