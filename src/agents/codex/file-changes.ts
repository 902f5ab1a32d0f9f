// The `changes` that Codex logs for a patch, keyed by path.
import { readText, statOf } from '../../platform/disk.ts';
import type { Action } from '../events.ts';
import { changing, updating, writing } from '../reading/actions.ts';
import { fieldsOf, stringOf } from '../reading/fields.ts';
import { replacementsOfDiff } from '../reading/patch.ts';

export function actionsOfChanges(changes: unknown, cwd: string): Action[] {
  return Object.entries(fieldsOf(changes)).flatMap(([path, value]) => {
    const change = fieldsOf(value);
    if (change.type === 'add') return writing(cwd, path, change.content);
    if (change.type === 'delete') return changing(cwd, path, { kind: 'delete' });
    const replacements = replacementsOfDiff(stringOf(change.unified_diff) ?? '');
    if (!replacements) return changing(cwd, path, { kind: 'opaque' });
    return updating(cwd, path, replacements, stringOf(change.move_path));
  });
}

/** A patch that fails half-way leaves its earlier files written, and only the disk says which. */
export function isOnDisk(action: Action): boolean {
  if (action.kind !== 'edit') return false;
  const { path, change } = action;
  if (change.kind === 'delete') return !statOf(path);
  const text = readText(path);
  if (text === undefined || change.kind === 'opaque') return false;
  if (change.kind === 'write') return text.includes(change.content);
  return change.replacements.every(({ after }) => text.includes(after));
}
