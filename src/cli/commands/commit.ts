import { readFileSync } from 'node:fs';
import { Option } from 'commander';
import { Failure, messageOf } from '../../model/failure.ts';
import { reportCommit } from '../../queries/own-work-commit.ts';
import { messageNeeded } from '../../wording/work-errors.ts';
import type { CommitOptions } from '../../work/commit/options.ts';
import type { Register } from '../command.ts';
import { type CommonOptions, printReport, requestOf, withCommonOptions } from '../own-work.ts';

interface Options extends CommonOptions, Omit<CommitOptions, 'message' | 'trailers'> {
  message?: string[];
  file?: string;
  trailer?: string[];
  quiet?: boolean;
}

const collect = (one: string, all: string[] = []): string[] => [...all, one];

/** As in git, the word after a bare `-S` is a path. Commander would take it for the key. */
const withoutKey = (word: string, index: number, words: string[]): string =>
  /^(-S|--gpg-sign)$/.test(word) && words[index - 1] !== '-m' && !words.slice(0, index).includes('--')
    ? '--gpg-sign='
    : word;

function readMessage({ message, file }: Options): string | undefined {
  if (message && file !== undefined) throw new Failure('usage', 'give the message with -m or with -F, and not both.');
  if (file === undefined) return message?.join('\n\n');
  try {
    return readFileSync(file === '-' ? 0 : file, 'utf8').replace(/^\uFEFF/, '');
  } catch (error) {
    throw new Failure('usage', `cannot read the message: ${messageOf(error)}`);
  }
}

async function run(paths: string[], options: Options): Promise<void> {
  const message = readMessage(options);
  const edit = options.edit && process.stdin.isTTY && process.stderr.isTTY;
  const hasOtherSource = edit || options.amend || options.reuseMessage || options.fixup;
  if (!options.dryRun && (message === undefined ? !hasOtherSource : !message.trim())) throw messageNeeded();
  const report = await reportCommit(requestOf(paths, options), {
    ...options,
    message,
    edit,
    trailers: options.trailer,
  });
  printReport(options.quiet && !report.failed ? { ...report, output: [] } : report, options);
}

export const commit: Register = (program) => {
  const command = program
    .command('commit')
    .description("commit every change except peers' lines, whatever is staged")
    .option('-m, --message <message>', 'the message; several are paragraphs', collect)
    .option('-F, --file <file>', 'read the message from a file, or from standard input with -')
    .addOption(
      new Option('-C, --reuse-message <commit>', "reuse a commit's message and author").conflicts([
        'message',
        'file',
        'fixup',
      ]),
    )
    .option('--fixup <commit>', 'make a commit for `git rebase --autosquash`; `amend:` or `reword:` may come first')
    .option('--amend', "replace the last commit, unless it is a peer's")
    .option('--no-edit', 'open no editor')
    .option('-n, --no-verify', 'skip the pre-commit and commit-msg hooks')
    .option('-s, --signoff', 'add a Signed-off-by line')
    .option('--trailer <trailer>', 'add a trailer; may be repeated', collect)
    .option('-S, --gpg-sign [key]', 'sign the commit; a key must be attached, as in -S<key>')
    .option('--no-gpg-sign', "do not sign, whatever git's settings say")
    .option('--author <author>', 'the author, as `Name <address>` or a pattern')
    .option('--reset-author', 'with --amend or -C, become the author')
    .option('--date <date>', "the author's date")
    .option('--allow-empty', 'commit even if there is no change')
    .option('-a, --all', 'taken for the sake of habit; it changes nothing')
    .option('--branch <name>', 'commit onto that branch, made from HEAD if need be; HEAD and the files stay')
    .option('-q, --quiet', 'print no summary');
  const parse = command.parseOptions.bind(command);
  command.parseOptions = (words) => parse(words.map(withoutKey));
  withCommonOptions(command).action(run);
};
