// The `*** Begin Patch` format of Codex, which DSH and opencode also take, and the hunks of unified diffs.
import { parsePatch } from 'diff';
import type { Replacement } from '../../model/activity.ts';
import type { Action } from '../events.ts';
import { changing, updating, writing } from './actions.ts';

function sideOf(lines: string[], mark: '+' | '-'): string {
  const kept = lines.flatMap((line, index) => {
    // Patches often drop the space in front of an empty context line.
    if (line !== '' && line[0] !== ' ' && line[0] !== mark) return [];
    return line.slice(1) + (lines[index + 1]?.startsWith('\\') ? '' : '\n');
  });
  return kept.join('');
}

const hunkOf = (lines: string[]): Replacement => ({ before: sideOf(lines, '-'), after: sideOf(lines, '+') });

const linesOf = (text: string): string[] => (text ? text.replace(/\n$/, '').split('\n') : []);

function actionsOfSection(cwd: string, verb: string, path: string, body: string): Action[] {
  if (verb === 'Add') return writing(cwd, path, sideOf(linesOf(body), '+'));
  if (verb === 'Delete') return changing(cwd, path, { kind: 'delete' });
  const hunks = body.split(/(?<=^|\n)@@[^\n]*\n/).map((hunk) => hunkOf(linesOf(hunk)));
  const changed = hunks.filter(({ before, after }) => before !== after);
  return updating(cwd, path, changed, /^\*\*\* Move to: (.+)/.exec(body)?.[1]?.trim());
}

export function patching(cwd: string, patch: unknown): Action[] {
  if (typeof patch !== 'string') return [];
  const [text = ''] = patch.replaceAll('\r\n', '\n').split(/(?<=\n)\*\*\* End Patch/);
  const [, ...parts] = text.split(/(?<=\n)\*\*\* (Add|Update|Delete) File: ([^\n]+)\n/);
  const actions: Action[] = [];
  while (parts.length > 0) {
    const [verb = '', path = '', body = ''] = parts.splice(0, 3);
    actions.push(...actionsOfSection(cwd, verb, path.trim(), body));
  }
  return actions;
}

/** Undefined if the diff cannot be read. */
export function replacementsOfDiff(diff: string): Replacement[] | undefined {
  try {
    return parsePatch(diff).flatMap(({ hunks }) =>
      hunks.map((hunk) => ({ ...hunkOf(hunk.lines), line: hunk.oldStart })),
    );
  } catch {
    return undefined;
  }
}

/** The line, counted from 1, at which a hunk first departs from its context. */
export const firstChangedLine = (start: number, lines: unknown[]): number =>
  start +
  Math.max(
    0,
    lines.findIndex((line) => /^[+-]/.test(String(line))),
  );
