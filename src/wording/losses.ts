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
}

/** Past this, a pasted list of paths would crowd out the rest of the warning. */
const MOST_OFFERED = 40;

function cause(sessions: Sessions, { by, stashedBy }: Loss, command: string | undefined): string {
  const doer = stashedBy && stashedBy !== 'person' ? stashedBy : by;
  const who = doer ? `by ${sessionName(sessions, doer)}` : 'by a person or an unknown program';
  return `${stashedBy ? 'stashed' : 'removed'} ${who}${command ? ` with ${quoted(command, 80)}` : ''}`;
}

function restoreCommands(sessions: Sessions, holder: SessionId, losses: Loss[]): string[] {
  const saved = losses.filter(({ snapshot }) => snapshot);
  // An agent's shell may have left the folder in which its session began.
  const hasMoved = sessions.activity(holder).some((done) => done.kind === 'command' && /\bcd\b/.test(done.text));
  const base = hasMoved ? undefined : sessions.get(holder)?.cwd;
  const word = (path: string): string => shortPath(base, path).replace(/^-/, './-');
  if (saved.length > MOST_OFFERED) return [shellCommand(['elbowroom', 'restore', word(commonFolder(saved))])];
  const paths = [...new Set(saved.map(({ path }) => word(path)))];
  // With its id the command still brings back this loss after a later one.
  const from = saved.length === 1 ? ['--from', saved[0]?.snapshot ?? ''] : [];
  return saved.length > 0 ? [shellCommand(['elbowroom', 'restore', ...paths, ...from])] : [];
}

function commonFolder(losses: Loss[]): string {
  const [first = [], ...others] = losses.map(({ path }) => path.split('/'));
  const differs = first.findIndex((part, index) => others.some((parts) => parts[index] !== part));
  return first.slice(0, differs < 0 ? undefined : differs).join('/') || '/';
}

export function lossWarning(sessions: Sessions, holder: SessionId, losses: Loss[]): string {
  const rows = losses.map((loss) => {
    const path = printable(shortPath(sessions.get(holder)?.cwd, loss.path));
    const unsaved = loss.snapshot ? '' : '; no snapshot has it';
    return `${path}   ${plural(loss.count, 'change')}, ${cause(sessions, loss, loss.command)}${unsaved}`;
  });
  const commands = restoreCommands(sessions, holder, losses);
  return [
    'elbowroom: warning [loss]: uncommitted work of yours is gone from the disk.',
    ...firstFew(rows).map((row) => `  ${row}`),
    commands.length > 0 ? 'Unless your user meant to discard it, bring it back:' : 'Read those files before you go on.',
    ...commands.map((command) => `  $ ${command}`),
  ].join('\n');
}

/** Any other command's text may hold file contents, which are not for the board. */
const gitPart = (command: string | undefined): string | undefined =>
  command
    ?.match(/(?:^|[;&|] *)(git (?:reset|restore|checkout|switch|clean|stash|rm|worktree)\b[\w ./=~^-]*)/)?.[1]
    ?.trim();

export function lossNote(sessions: Sessions, root: string, losses: Loss[]): string {
  const rows = losses.map((loss) => {
    const whose = loss.holders.map((holder) => sessionName(sessions, holder)).join(' and ');
    const what = `${printable(shortPath(root, loss.path))}: ${plural(loss.count, 'change')} of ${whose}`;
    return `${what}, ${cause(sessions, loss, gitPart(loss.command))}`;
  });
  return [
    `elbowroom: note [loss]: uncommitted work is gone from ${printable(root)}.`,
    ...firstFew(rows).map((row) => `  ${row}`),
    ...(losses.some(({ snapshot }) => snapshot) ? ['`elbowroom restore <path>` brings it back.'] : []),
  ].join('\n');
}
