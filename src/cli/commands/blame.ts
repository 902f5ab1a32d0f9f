import { Failure } from '../../model/failure.ts';
import type { SessionId } from '../../model/session.ts';
import { ago, clip, printable } from '../../model/text.ts';
import { statOf } from '../../platform/disk.ts';
import { realEntry } from '../../platform/paths.ts';
import type { Sessions } from '../../sessions/sessions.ts';
import type { Register } from '../command.ts';
import { currentContext } from '../context.ts';
import { answer, colours, table } from '../output.ts';
import { owned, paintOwners } from '../owners.ts';

const SIGNS = { added: colours.green('+'), removed: colours.red('-'), file: ' ' };

const withPerson = (sessions: Sessions, owners: SessionId[]): string =>
  owners.length > 0 ? `${paintOwners(sessions, owners)} + a person` : 'a person';

function run(file: string, options: { json?: boolean }): void {
  const { sessions, ownership } = currentContext('blame');
  const path = realEntry(file);
  if (statOf(path)?.isDirectory())
    throw new Failure('usage', `${file} is a folder.`, ['`elbowroom status` shows every file.']);
  const { changes } = ownership.of(path);
  if (changes.length === 0 && !statOf(path)) throw new Failure('failed', `${file} does not exist.`);
  const lines = changes.map((change) => ({
    kind: change.kind,
    line: change.line,
    text: change.text,
    ...owned(sessions, change),
    byPerson: change.byPerson ?? false,
  }));
  answer(options, { path, lines }, () => {
    const rows = lines.map(({ kind, line, text, owners, evidence, at, byPerson }) => [
      byPerson ? withPerson(sessions, owners) : paintOwners(sessions, owners),
      colours.dim(owners.length > 0 ? (evidence ?? '') : ''),
      colours.dim(at ? ago(at) : ''),
      kind === 'file' ? '' : String(line).padStart(4),
      kind === 'file' ? '(the whole file)' : `${SIGNS[kind]} ${printable(clip(text.replaceAll('\t', '  '), 200))}`,
    ]);
    return rows.length > 0 ? table(rows) : `${printable(file)} has no uncommitted lines that elbowroom guards.`;
  });
}

export const blame: Register = (program) => {
  program
    .command('blame')
    .description('show whose each uncommitted line of a file is, and on what evidence')
    .argument('<file>')
    .option('--json', 'print JSON')
    .action(run);
};
