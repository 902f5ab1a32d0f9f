// Builds actions from a tool's arguments. Arguments of the wrong type give no action: the agent refuses such a call.
import type { FileChange, LineRange, Replacement } from '../../model/activity.ts';
import { realEntry, realPath } from '../../platform/paths.ts';
import type { Action } from '../events.ts';
import { stringOf } from './fields.ts';

export function changing(cwd: string, path: unknown, change: FileChange): Action[] {
  if (!path || typeof path !== 'string') return [];
  return [{ kind: 'edit', path: (change.kind === 'delete' ? realEntry : realPath)(cwd, path), change }];
}

export const reading = (cwd: string, path: unknown, shown?: LineRange[]): Action[] =>
  path && typeof path === 'string' ? [{ kind: 'read', path: realPath(cwd, path), ...(shown && { shown }) }] : [];

export const writing = (cwd: string, path: unknown, content: unknown): Action[] =>
  typeof content === 'string' ? changing(cwd, path, { kind: 'write', content }) : [];

export const replacement = (before: unknown, after: unknown, all?: unknown): Replacement[] =>
  typeof before === 'string' && typeof after === 'string' ? [{ before, after, ...(all === true && { all }) }] : [];

export function replacing(cwd: string, path: unknown, replacements: Replacement[]): Action[] {
  const [first, second] = replacements;
  // Edit tools create a file when they are given nothing to look for.
  if (first?.before === '' && !second) return writing(cwd, path, first.after);
  return first ? changing(cwd, path, { kind: 'replace', replacements }) : [];
}

/** A patch's update of a file, which may also move it. */
export function updating(cwd: string, path: string, replacements: Replacement[], to?: string): Action[] {
  const from = realEntry(cwd, path);
  if (!to || realEntry(cwd, to) === from) return changing(cwd, path, { kind: 'replace', replacements });
  return [...changing(cwd, to, { kind: 'move', from, replacements }), ...changing(cwd, path, { kind: 'delete' })];
}

export function running(cwd: string, text: unknown, workdir?: unknown, background?: unknown): Action[] {
  if (typeof text !== 'string') return [];
  return [{ kind: 'command', text, cwd: realPath(cwd, stringOf(workdir) ?? '.'), background: background === true }];
}

export const runningPowerShell = (...call: Parameters<typeof running>): Action[] =>
  running(...call).map((command) => ({ ...command, isOpaque: true }));

/** For a tool that runs the system's usual shell, which in a folder on a Windows drive is PowerShell. */
export const runningUsualShell = (...call: Parameters<typeof running>): Action[] =>
  (/^(\\\\|[a-z]:[\\/])/i.test(call[0]) ? runningPowerShell : running)(...call);

/** A script is running, and the log does not show yet what it does. */
export const runningScript = (cwd: string): Action[] => running(cwd, '');
