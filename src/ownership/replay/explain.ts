// Who made the changes that no edit explains: a command that named the file, else one that ran alone at the time.
import { join } from 'node:path';
import type { Command, Target, Touch } from '../../model/activity.ts';
import type { Evidence } from '../../model/change.ts';
import { subcommandOf } from '../../model/git-words.ts';
import type { SessionId } from '../../model/session.ts';
import type { Mark, Strand } from '../../model/weave.ts';
import { targets } from '../../sessions/activity/targets.ts';
import type { Sessions } from '../../sessions/sessions.ts';
import { isTrivial, wordsOf } from '../weave/lines.ts';
import type { Writer } from '../weave/rewrite.ts';
import { CLOCK_SLACK } from './adopt.ts';

const LONGEST_TIMED = 60_000;
/** A log row can be this late. */
const LOG_DELAY = 2000;
/** Git commands that put changes into files without naming them. */
const CHECKS_OUT = new Set(['am', 'checkout', 'cherry-pick', 'merge', 'pull', 'rebase', 'revert', 'stash', 'switch']);

export interface Circumstances {
  path: string;
  sessions: Sessions;
  /** Whether a folder lies in the file's worktree. */
  isHere: (folder: string) => boolean;
  /** What touched the file since it was last seen. */
  touches: Touch[];
  /** What changed before this time is already explained. */
  since: number;
  changedAt: number;
  exists: boolean;
}

export interface Explanation extends Writer {
  /** For the file as a whole. */
  mark: Mark;
  by?: SessionId;
  command?: Command;
  /** It brings back or throws away what others wrote, and writes nothing of its own. */
  restores: boolean;
  /** The files that this one was moved or copied from. */
  sources: string[];
}

const ranAt = ({ at, endedAt }: Touch, time: number): boolean =>
  time >= at - CLOCK_SLACK && time <= (endedAt ?? Infinity) + CLOCK_SLACK;

const runsGit = (command: Command, subcommands: Set<string>): boolean =>
  command.effects.git.some(({ args }) => subcommands.has(subcommandOf(args)));

function counts(command: Command, target: Target, { path, since, changedAt, exists }: Circumstances): boolean {
  if ((command.endedAt ?? Infinity) < since && !ranAt(command, changedAt)) return false;
  if (changedAt < command.at - CLOCK_SLACK || (target.how === 'remove' && exists)) return false;
  // A file that is gone has no time of its own: any later change in its folder moves the one that stands in.
  const isCertain =
    !command.failed && (target.how === 'revert' ? !exists : target.path === path || target.how === 'remove');
  return isCertain || ranAt(command, changedAt);
}

function namingCommands(circumstances: Circumstances): { command: Command; target: Target }[] {
  return circumstances.touches.flatMap((command) => {
    if (command.kind !== 'command') return [];
    const target = command.effects.targets.findLast(
      (one) => targets(one, circumstances.path) && counts(command, one, circumstances),
    );
    return target ? { command, target } : [];
  });
}

function timedCommand(
  { sessions, isHere, touches, changedAt }: Circumstances,
  running: Command[],
): Command | undefined {
  if (touches.some((touch) => touch.kind === 'edit' && touch.endedAt && ranAt(touch, changedAt))) return undefined;
  const isBrief = ({ at, endedAt }: Command): boolean => (endedAt ?? Date.now()) - at < LONGEST_TIMED;
  const writers = running.filter(
    (command) =>
      !command.background &&
      (command.effects.couldWrite || runsGit(command, CHECKS_OUT)) &&
      [command.cwd, ...command.effects.folders].some(isHere),
  );
  const last = writers.findLast(isBrief);
  return last && writers.every(({ session }) => sessions.areKin(session, last.session)) ? last : undefined;
}

/** Where several sessions' commands named the file, the one whose text holds most of the line's new words wrote it. */
function likeliest(commands: Command[], { text }: Strand, counterpart = ''): Command[] {
  const [own, other] = [wordsOf(text), wordsOf(counterpart)];
  const changed = [...own.filter((word) => !other.includes(word)), ...other.filter((word) => !own.includes(word))];
  const score = (command: Command): number =>
    changed.filter((word) => command.text.includes(word)).join('').length +
    own.filter((word) => command.text.includes(word)).length / 100;
  const best = Math.max(...commands.map(score));
  return commands.filter((command) => score(command) === best);
}

function sourceOf({ path: named, from }: Target, path: string): string[] {
  return from && path.startsWith(named) ? [join(from, path.slice(named.length))] : [];
}

export function explain(circumstances: Circumstances): Explanation {
  const { path, sessions, changedAt } = circumstances;
  const named = namingCommands(circumstances);
  const running = sessions.commandsBetween(changedAt - CLOCK_SLACK, changedAt + CLOCK_SLACK);
  const isOpen =
    Date.now() - changedAt < LOG_DELAY || running.some(({ endedAt, background }) => !endedAt && !background);
  const timed = named.length > 0 ? undefined : timedCommand(circumstances, running);
  const commands = timed ? [timed] : named.map(({ command }) => command);
  const evidence: Evidence | undefined = timed ? 'timing' : named.length > 0 ? 'command' : undefined;
  const markOf = (authors: Command[]): Mark => ({
    owners: [...new Set(authors.map(({ session }) => session))],
    evidence,
    at: Math.min(changedAt, authors.at(-1)?.endedAt ?? Infinity),
    provisional: isOpen && evidence !== 'command' ? true : undefined,
  });
  const mark = markOf(commands.slice(-1));
  const command = commands.at(-1);
  const isDisputed = commands.some(({ session }) => session !== command?.session);
  let runMark: Mark | undefined;
  // Blank and punctuation-only lines follow their run.
  const disputed: Writer['markFor'] = (change, counterpart) =>
    (runMark = runMark && isTrivial(change.text) ? runMark : markOf(likeliest(commands, change, counterpart)));
  return {
    mark,
    markFor: isDisputed ? disputed : () => mark,
    targeted: named.length > 0 && named.every(({ target }) => target.how === 'modify'),
    by: command?.session,
    command,
    restores: !command || (timed ? runsGit(timed, CHECKS_OUT) : named.every(({ target }) => target.how === 'revert')),
    sources: named.flatMap(({ target }) => sourceOf(target, path)),
  };
}
