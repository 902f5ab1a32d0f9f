import type { Command } from '../model/activity.ts';
import type { Disappearance } from '../model/change.ts';
import type { SessionId } from '../model/session.ts';
import { plural, printable, quoted, shellCommand } from '../model/text.ts';
import { shortPath } from '../platform/paths.ts';
import type { Sessions } from '../sessions/sessions.ts';
import { firstFew, sessionName } from './names.ts';

export interface Loss extends Disappearance {
  /** The live sessions whose work it was. */
  holders: SessionId[];
  /** The saved version that has it. */
  snapshot?: string;
  /** That version lacks some of the lines. */
  isPartlySaved?: boolean;
  /** No command named the file, but this one was running the repository's hooks when it changed. */
  during?: Command;
}

/** Past this, a pasted list of paths would crowd out the rest of the warning. */
const MOST_OFFERED = 40;

/** @param shown gives the part of a command's text that this reader may see */
function cause(sessions: Sessions, loss: Loss, shown: (command: string) => string | undefined): string {
  const { by, stashedBy, during } = loss;
  const text = shown(during?.text ?? loss.command ?? '');
  const command = text && quoted(text, 80);
  const how = stashedBy ? 'stashed' : 'removed';
  if (during) return `${how} while ${sessionName(sessions, during.session)} ran ${command || "the repository's hooks"}`;
  const doer = stashedBy && stashedBy !== 'person' ? stashedBy : by;
  const who = doer ? sessionName(sessions, doer) : 'a person or an unknown program';
  return `${how} by ${who}${command ? ` with ${command}` : ''}`;
}

export const restoreCommand = (paths: string[], snapshot?: string): string =>
  shellCommand([
    'elbowroom',
    'restore',
    ...paths.map((path) => path.replace(/^-/, './-')),
    ...(snapshot ? ['--from', snapshot] : []),
  ]);

/** @param base the folder in which the command will run, if that is known */
function restoreOffer(losses: Loss[], base?: string): string | undefined {
  const saved = losses.filter(({ snapshot }) => snapshot);
  const paths = saved.length > MOST_OFFERED ? [commonFolder(saved)] : [...new Set(saved.map(({ path }) => path))];
  // With its id the command brings back this loss even after a later one.
  const id = saved.length === 1 ? saved[0]?.snapshot : undefined;
  const words = paths.map((path) => shortPath(base, path));
  return saved.length > 0 ? restoreCommand(words, id) : undefined;
}

function commonFolder(losses: Loss[]): string {
  const [first = [], ...others] = losses.map(({ path }) => path.split('/'));
  const differs = first.findIndex((part, index) => others.some((parts) => parts[index] !== part));
  return first.slice(0, differs < 0 ? undefined : differs).join('/') || '/';
}

const unsavedMark = ({ snapshot, isPartlySaved }: Loss): string =>
  !snapshot ? '; no snapshot has it' : isPartlySaved ? '; only a part was saved' : '';

export function lossWarning(sessions: Sessions, holder: SessionId, losses: Loss[]): string {
  const rows = losses.map((loss) => {
    const path = printable(shortPath(sessions.get(holder)?.cwd, loss.path));
    return `${path}   ${plural(loss.count, 'change')}, ${cause(sessions, loss, (text) => text)}${unsavedMark(loss)}`;
  });
  // An agent's shell may have left the folder in which its session began.
  const hasMoved = sessions.activity(holder).some((done) => done.kind === 'command' && /\bcd\b/.test(done.text));
  const offer = restoreOffer(losses, hasMoved ? undefined : sessions.get(holder)?.cwd);
  return [
    'elbowroom: warning [loss]: uncommitted work of yours is gone from the disk.',
    ...firstFew(rows).map((row) => `  ${row}`),
    offer ? `Unless your user meant to discard it, bring it back:\n  $ ${offer}` : 'Read those files before you go on.',
  ].join('\n');
}

/** Any other command's text may hold file contents, which are not for the board. */
const gitPart = (command: string): string | undefined =>
  command
    .match(/(?:^|[;&|] *)(git (?:reset|restore|checkout|switch|clean|stash|rm|worktree)\b[\w ./=~^-]*)/)?.[1]
    ?.trim();

export function lossNote(sessions: Sessions, root: string, losses: Loss[]): string {
  const rows = losses.map((loss) => {
    const whose = loss.holders.map((holder) => sessionName(sessions, holder)).join(' and ');
    const what = `${printable(shortPath(root, loss.path))}: ${plural(loss.count, 'change')} of ${whose}`;
    return `${what}, ${cause(sessions, loss, gitPart)}${unsavedMark(loss)}`;
  });
  const offer = restoreOffer(losses);
  return [
    `elbowroom: note [loss]: uncommitted work is gone from ${printable(root)}.`,
    ...firstFew(rows).map((row) => `  ${row}`),
    ...(offer ? ['Bring back what was saved:', `  $ ${offer}`] : []),
  ].join('\n');
}
