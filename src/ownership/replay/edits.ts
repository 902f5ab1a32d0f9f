// What can be told about a tool call's edit from the edit and the logs alone.
import type { Edit, Replacement, Touch } from '../../model/activity.ts';
import { subcommandOf } from '../../model/git-words.ts';
import type { Sessions } from '../../sessions/sessions.ts';
import { lineKey, linesOfBytes, sameLines } from '../weave/lines.ts';
import { showsResult } from '../weave/replacements.ts';
import { CLOCK_SLACK } from './timeline.ts';

export const linesOfContent = (content: string): string[] => linesOfBytes(Buffer.from(content));

export const replacementsOf = ({ change }: Edit): Replacement[] =>
  'replacements' in change ? change.replacements : [];

export const sameButForLayout = (one: string[], other: string[]): boolean =>
  sameLines(one.map(lineKey), other.map(lineKey));

/** Whether a version of the file, written at `changedAt`, shows the edit. */
export function hasLanded(edit: Edit, lines: string[], changedAt: number): boolean {
  const { change } = edit;
  if (changedAt < edit.at - CLOCK_SLACK) return false;
  if (change.kind === 'write') return sameButForLayout(lines, linesOfContent(change.content));
  if (change.kind === 'delete') return lines.length === 0;
  return lines.length > 0 && replacementsOf(edit).every((replacement) => showsResult(lines, replacement));
}

/** Whether a deletion is one half of a patch that moves the file. */
export function isHalfOfMove(sessions: Sessions, { session, call, at, change }: Edit): boolean {
  const isOtherHalf = (other: Touch): boolean =>
    other.kind === 'edit' && other.call === call && other.change.kind === 'move';
  return change.kind === 'delete' && [...sessions.newestFirst(session, at)].some(isOtherHalf);
}

export function unstashedBetween(sessions: Sessions, from: number, to: number): boolean {
  const unstashes = ({ args }: { args: string[] }): boolean =>
    subcommandOf(args) === 'stash' && (args.includes('pop') || args.includes('apply'));
  return sessions.commandsBetween(from, to).some(({ effects }) => effects.git.some(unstashes));
}
