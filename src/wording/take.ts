// What `elbowroom take` says to its caller, and to the session whose lines are taken.
import { Failure } from '../model/failure.ts';
import { plural, printable, shellCommand } from '../model/text.ts';
import { shortPath } from '../platform/paths.ts';
import { firstFew } from './names.ts';

export interface TakenFile {
  path: string;
  changes: number;
}

const rowsOf = (root: string, files: TakenFile[]): string[] =>
  firstFew(files.map(({ path, changes }) => `${printable(shortPath(root, path))}   ${plural(changes, 'change')}`)).map(
    (row) => `  ${row}`,
  );

export const takenReport = (owner: string, root: string, files: TakenFile[]): string =>
  [`You now share these lines with ${owner}, and may commit them. It will be told.`, ...rowsOf(root, files)].join('\n');

export const takePreview = (owner: string, root: string, files: TakenFile[]): string =>
  [`You would share these lines with ${owner}:`, ...rowsOf(root, files)].join('\n');

export const takenNote = (taker: string, root: string, files: TakenFile[]): string =>
  [
    `elbowroom: note [take]: ${taker} took over your uncommitted lines while you were idle, and may have committed them.`,
    ...rowsOf(root, files),
    'Look at `git log` and `git status` before you go on with them.',
  ].join('\n');

export const takerIsPerson = (id: string): Failure =>
  new Failure('usage', '`elbowroom take` is for an agent. A person can commit any lines without it.', [
    `To commit only that session's: ${shellCommand(['elbowroom', 'commit', '--session', id])}`,
  ]);

export const takerIsUnknown = (): Failure =>
  new Failure('failed', 'the calling session cannot be told from the others, so it cannot take their work.', [
    '`elbowroom whoami` shows the candidates.',
  ]);

export const alreadyOwn = (owner: string): Failure =>
  new Failure('failed', `the work of ${owner} counts as yours already, so you may commit it as it is.`);

export const ownerHasEnded = (owner: string): Failure =>
  new Failure('failed', `${owner} has ended, so its lines are unowned and you may commit them as they are.`);

export const ownerIsBusy = (owner: string, id: string): Failure =>
  new Failure('failed', `${owner} is busy, and only an idle session's work can be taken.`, [
    'Wait until its turn ends, or ask it:',
    `  $ ${shellCommand(['elbowroom', 'send', id, 'May I commit your uncommitted lines?'])}`,
  ]);

export const nothingToTake = (owner: string, paths: string[]): Failure =>
  new Failure(
    'failed',
    `${owner} has no uncommitted lines in ${paths.length > 0 ? paths.map(printable).join(', ') : 'this worktree'}.`,
    ['`elbowroom status` shows whose each change is.'],
  );
