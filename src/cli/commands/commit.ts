import { readFileSync } from 'node:fs';
import { Failure, messageOf } from '../../model/failure.ts';
import { plural, printable } from '../../model/text.ts';
import { realPath, shortPath } from '../../platform/paths.ts';
import { describeLines } from '../../rules/stakes.ts';
import { callersOf, relationsOf } from '../../sessions/caller/relations.ts';
import type { Sessions } from '../../sessions/sessions.ts';
import { commitAroundPeers, type Outcome, previewCommit } from '../../work/commit.ts';
import type { Scene } from '../../work/selection.ts';
import { currentWorktree, type Register } from '../command.ts';
import { currentContext } from '../context.ts';
import { answer, table } from '../output.ts';
import { groupByOwner, paintOwners } from '../owners.ts';

interface Options {
  message?: string[];
  file?: string;
  dryRun?: boolean;
  json?: boolean;
}

function readMessage({ message, file, dryRun }: Options): string {
  if (message && file !== undefined) throw new Failure('usage', 'give the message with -m or with -F, and not both.');
  let text = message?.join('\n\n') ?? '';
  try {
    if (file !== undefined) text = readFileSync(file === '-' ? 0 : file, 'utf8').replace(/^\uFEFF/, '');
  } catch (error) {
    throw new Failure('usage', `cannot read the message: ${messageOf(error)}`);
  }
  if (!text.trim() && !dryRun)
    throw new Failure('usage', 'a commit needs a message.', ['Give it with -m <message> or -F <file>.']);
  return text;
}

function report(sessions: Sessions, root: string, { commit, branch, files, leftOut }: Outcome, options: Options): void {
  const groups = groupByOwner(sessions, leftOut).map(({ path, owners, changes }) => {
    return { path, owners, lines: describeLines(shortPath(root, path), changes) };
  });
  answer(options, { commit: commit ?? null, files, leftOut: groups }, () => {
    const done = commit
      ? `Committed ${commit.slice(0, 7)} on ${printable(branch ?? 'a detached HEAD')}`
      : 'Would commit';
    const rows = groups.map(({ lines, owners }) => [
      printable(lines),
      owners.length > 0 ? paintOwners(sessions, owners) : 'older than HEAD',
    ]);
    return [
      files.length > 0 ? `${done}, ${plural(files.length, 'file')}:` : 'There is nothing of yours to commit.',
      ...files.map((path) => `  ${printable(shortPath(root, path))}`),
      ...(rows.length > 0 ? ['Left out:', table(rows, '  ')] : []),
    ].join('\n');
  });
}

async function run(pathspecs: string[], options: Options): Promise<void> {
  const message = readMessage(options);
  const worktree = currentWorktree();
  const { sessions, caller } = currentContext('commit');
  const look = (): Scene => {
    const context = currentContext('commit');
    return { ...context, worktree, relations: relationsOf(context.sessions, caller) };
  };
  const request = { worktree, cwd: realPath('.'), pathspecs, message, callers: callersOf(caller), look };
  const outcome = options.dryRun ? previewCommit(request) : await commitAroundPeers(request);
  report(sessions, worktree.root, outcome, options);
  if (outcome.files.length === 0) process.exitCode = 1;
}

export const commit: Register = (program) => {
  program
    .command('commit')
    .description("commit every change except peers' lines, whatever is staged")
    .argument('[path...]', 'only the changes in these paths')
    .option('-m, --message <message>', 'the message; several are paragraphs', (one: string, all: string[] = []) => [
      ...all,
      one,
    ])
    .option('-F, --file <file>', 'read the message from a file, or from standard input with -')
    .option('--dry-run', 'show what would be committed and left out')
    .option('--json', 'print JSON')
    .action(run);
};
