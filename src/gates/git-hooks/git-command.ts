// The git command that fired a hook. Linux shows its arguments. macOS shows them joined by spaces, which cannot be
// undone, and a sandbox may show no process at all.
import { basename } from 'node:path';
import { openContext } from '../../engine/context.ts';
import { takesValue } from '../../model/git-words.ts';
import type { Worktree } from '../../model/worktree.ts';
import { ancestors } from '../../platform/processes.ts';
import { environment } from '../../platform/scope.ts';
import { system } from '../../platform/system.ts';

export interface GitCommand {
  /** The git process, where it can be seen. */
  pid?: number;
  /** What follows `git`. Unless `isWhole`, no more than the subcommand. */
  words: string[];
  isWhole: boolean;
  /** All that follows `git` as one text, to be searched. Empty where the process cannot be seen. */
  text: string;
  /** Words by which the caller can be found in the logs. */
  clues: string[];
}

const LOCATING = ['-C', '--git-dir', '--work-tree'];

const SUBCOMMAND =
  /^(?: -.*?)?? (commit|stash|reset|merge|pull|rebase|cherry-pick|revert|am|switch|checkout|restore|branch|update-ref|fetch|push|receive-pack)(?= |$)/;

/** Git has already followed these options, from a folder that a hook no longer knows. */
function withoutLocation([first, ...rest]: string[]): string[] {
  if (!first?.startsWith('-')) return first === undefined ? [] : [first, ...rest];
  const values = takesValue(first) ? rest.splice(0, 1) : [];
  return [...(LOCATING.includes(first.split('=')[0] ?? '') ? [] : [first, ...values]), ...withoutLocation(rest)];
}

/** A merge, pull or pick names itself for the reflog, and `git commit` hands its hooks the author's date. */
function subcommandByVariables(): string | undefined {
  const { GIT_REFLOG_ACTION, GIT_AUTHOR_DATE } = environment();
  return SUBCOMMAND.exec(` ${GIT_REFLOG_ACTION}`)?.[1] ?? (GIT_AUTHOR_DATE?.startsWith('@') ? 'commit' : undefined);
}

/** Whether `ps` would show these arguments as that text. It spells whatever is not printable ASCII in its own way. */
function areShownAs(args: string[], text: string): boolean {
  const pieces = ` ${args.join(' ')}`.split(/[^ -~]+/).map((piece) => piece.replace(/\W/g, '\\$&'));
  return new RegExp(`^${pieces.join('\\S[^]*?')}$`).test(text);
}

/** An agent's log has the arguments of its running command one by one. */
function argumentsInLogs({ root }: Worktree, text: string, clues: string[]): string[] | undefined {
  const running = openContext(root, { words: clues }).sessions.commandsBetween(Date.now(), Date.now());
  return running.flatMap(({ effects }) => effects.git).findLast(({ args }) => areShownAs(args, text))?.args;
}

export function findGitCommand(worktree: Worktree): GitCommand {
  const git = ancestors().find(({ argv }) => basename(argv[0] ?? '') === 'git');
  const text = git?.commandLine.slice(git.argv[0]?.length) ?? '';
  if (git && system().showsArguments) {
    const words = withoutLocation(git.argv.slice(1));
    return { pid: git.pid, words, isWhole: true, text, clues: words };
  }
  const subcommand = git ? SUBCOMMAND.exec(text)?.[1] : subcommandByVariables();
  const clues = subcommand ? [subcommand] : [];
  const args = git && subcommand ? argumentsInLogs(worktree, text, clues) : undefined;
  return { pid: git?.pid, words: args ? withoutLocation(args) : clues, isWhole: args !== undefined, text, clues };
}
