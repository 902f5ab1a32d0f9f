// Text that a session wrote itself. In ignored files and outside repositories, nothing else is at stake.
import type { Stats } from 'node:fs';
import { basename } from 'node:path';
import { worktreeOf } from '../git/locate.ts';
import { readReflog } from '../git/reflog.ts';
import type { Command, Touch } from '../model/activity.ts';
import { subcommandOf } from '../model/git-words.ts';
import type { Mark } from '../model/weave.ts';
import { statOf } from '../platform/disk.ts';
import { once } from '../platform/lazy.ts';
import { isWithin } from '../platform/paths.ts';
import type { Sessions } from '../sessions/sessions.ts';
import { LATE_ROWS } from './replay/timeline.ts';

/** Git commands after which a message or a patch in a file has served its purpose. */
const USES_UP = new Set(['am', 'apply', 'commit', 'commit-tree', 'merge', 'notes', 'tag']);
const OTHERS_THAT_USE_UP = /\b(elbowroom commit|(gh|glab) (pr|mr|issue|release|api))\b/;

function pathsWrittenBy(touch: Touch): string[] {
  if (touch.kind === 'edit') return touch.change.kind === 'delete' ? [] : [touch.path];
  const targets = touch.kind === 'command' ? touch.effects.targets : [];
  return targets.filter(({ origin }) => origin === 'literal').map(({ path }) => path);
}

/** Nothing was written to a file or folder before it was made, so older parts of the logs need not be read. */
export const madeAt = ({ birthtimeMs, mtimeMs }: Stats): number => Math.min(birthtimeMs, mtimeMs) - LATE_ROWS;

/** Whether a live session, or one whose work it holds, wrote text of its own there: with an edit tool, a heredoc or `echo`. */
export const isSessionWritten = (sessions: Sessions, path: string, stat: Stats): boolean =>
  sessions
    .touches(path, madeAt(stat))
    .some((touch) => pathsWrittenBy(touch).includes(path) && sessions.holder(touch.session));

/** The files at or below a path that live sessions, or those whose work they hold, wrote themselves. Some may be gone. */
export function filesWrittenBelow(sessions: Sessions, place: string): string[] {
  const stat = statOf(place);
  if (!stat) return [];
  if (!stat.isDirectory()) return isSessionWritten(sessions, place, stat) ? [place] : [];
  const root = worktreeOf(place)?.root;
  const held = sessions.all.filter(({ id }) => sessions.holder(id) && (!root || sessions.worksIn(id, root)));
  const paths = held.flatMap(({ id }) => [...sessions.newestFirst(id, madeAt(stat))].flatMap(pathsWrittenBy));
  return [...new Set(paths.filter((path) => isWithin(place, path)))];
}

/** A command may fail after its commit was made, as in `git commit && git push`. */
function madeCommit({ cwd, at, endedAt = at }: Command): boolean {
  const worktree = worktreeOf(cwd);
  const moves = worktree ? readReflog(worktree, 'HEAD', at) : [];
  return moves.some((move) => move.at <= endedAt && move.message.startsWith('commit'));
}

function usesUp(command: Command, path: string): boolean {
  const { text, effects, failed, endedAt } = command;
  const mentionsIn = (words: string): number => words.split(basename(path)).length - 1;
  const sentences = effects.git.flatMap(({ args }) => args).filter((word) => /\s/.test(word) && !word.endsWith(path));
  // A commit message that speaks of the file does not use it.
  if (endedAt === undefined || mentionsIn(text) <= mentionsIn(sentences.join(' '))) return false;
  const uses = OTHERS_THAT_USE_UP.test(text) || effects.git.some(({ args }) => USES_UP.has(subcommandOf(args)));
  return uses && (!failed || madeCommit(command));
}

/** Whether a program's output began the file. A line that `echo` adds to such a log is a part of it. */
function isOutput(sessions: Sessions, path: string): boolean {
  const stat = statOf(path);
  const starts = (stat ? sessions.touches(path, madeAt(stat)) : []).flatMap((touch) => {
    if (touch.kind !== 'command') return touch.kind === 'edit' ? [false] : [];
    const overwrites = touch.effects.targets.filter((target) => target.path === path && target.how === 'overwrite');
    return overwrites.map(({ origin, from }) => !origin && !from);
  });
  return starts.at(-1) ?? false;
}

/** Tells which changes of an ignored or outside file are a session's own text, which it has not used up yet. */
export function ownTextIn(sessions: Sessions, path: string): (mark: Mark) => boolean {
  const isLog = once(() => isOutput(sessions, path));
  const usedUp = new Map<number, boolean>();
  const isUsedUp = ({ at, owners }: Mark): boolean =>
    sessions
      .commandsBetween(at, Date.now())
      .some((command) => usesUp(command, path) && owners.some((owner) => sessions.areKin(owner, command.session)));
  return (mark) => {
    if (mark.evidence !== 'edit' && (!mark.spelledOut || isLog())) return false;
    if (!usedUp.has(mark.at)) usedUp.set(mark.at, isUsedUp(mark));
    return !usedUp.get(mark.at);
  };
}
