// Text that a session wrote itself. In ignored files and outside repositories, nothing else is at stake.
import { basename } from 'node:path';
import type { Activity, Command } from '../model/activity.ts';
import { subcommandOf } from '../model/git-words.ts';
import type { Mark } from '../model/weave.ts';
import { statOf } from '../platform/disk.ts';
import { isWithin } from '../platform/paths.ts';
import type { Sessions } from '../sessions/sessions.ts';
import { LATE_ROWS } from './replay/timeline.ts';

/** Git commands after which a message or a patch in a file has served its purpose. */
const USES_UP = new Set(['am', 'apply', 'commit', 'commit-tree', 'merge', 'notes', 'tag']);
const OTHERS_THAT_USE_UP = /\b(elbowroom commit|(gh|glab) (pr|mr|issue|release|api))\b/;

function pathsWrittenBy(activity: Activity): string[] {
  if (activity.kind === 'edit') return activity.change.kind === 'delete' ? [] : [activity.path];
  const targets = activity.kind === 'command' ? activity.effects.targets : [];
  return targets.filter(({ origin }) => origin === 'literal').map(({ path }) => path);
}

/** Whether a call writes text of the session's own to the file: with an edit tool, a heredoc or `echo`. */
export const writesItself = (activity: Activity, path: string): boolean => pathsWrittenBy(activity).includes(path);

/** The files at or below a path that live sessions, or those whose work they hold, wrote themselves. Some may be gone. */
export function filesWrittenBelow(sessions: Sessions, folder: string): string[] {
  const stat = statOf(folder);
  const held = stat ? sessions.all.filter(({ id }) => sessions.holder(id)) : [];
  // Nothing was written there before the folder was made, so older parts of the logs are not read.
  const since = (stat?.birthtimeMs ?? 0) - LATE_ROWS;
  const paths = held.flatMap(({ id }) => [...sessions.newestFirst(id, since)].flatMap(pathsWrittenBy));
  return [...new Set(paths.filter((path) => isWithin(folder, path)))];
}

function usesUp({ text, effects, failed, endedAt }: Command, path: string): boolean {
  if (failed || endedAt === undefined || !text.includes(basename(path))) return false;
  return OTHERS_THAT_USE_UP.test(text) || effects.git.some(({ args }) => USES_UP.has(subcommandOf(args)));
}

/** Tells which changes of an ignored or outside file are a session's own text, which it has not used up yet. */
export function ownTextIn(sessions: Sessions, path: string): (mark: Mark) => boolean {
  const usedUp = new Map<number, boolean>();
  const isUsedUp = ({ at, owners }: Mark): boolean =>
    sessions
      .commandsBetween(at, Date.now())
      .some((command) => usesUp(command, path) && owners.some((owner) => sessions.areKin(owner, command.session)));
  return (mark) => {
    if (mark.evidence !== 'edit' && !mark.spelledOut) return false;
    if (!usedUp.has(mark.at)) usedUp.set(mark.at, isUsedUp(mark));
    return !usedUp.get(mark.at);
  };
}
