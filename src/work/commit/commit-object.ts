// Who a commit is by and how it is signed, in the form that `git commit-tree` takes.
import type { Environment } from '../../platform/scope.ts';
import type { UserGit } from '../git/user-git.ts';
import { Refusal } from '../refusal.ts';
import type { CommitOptions } from './options.ts';

export interface Described {
  hash: string;
  parents: string[];
  author: Environment;
  subject: string;
  message: string;
}

export function describeCommit(git: UserGit, hash: string): Described {
  const format = '--format=%P%x00%an%x00%ae%x00%ad%x00%s%x00%B';
  const output = git.run(['rev-list', '-1', '--no-commit-header', '--date=raw', format, hash, '--']);
  const [parents = '', name, email, date, subject = '', message = ''] = output.split('\0');
  const author = { GIT_AUTHOR_NAME: name, GIT_AUTHOR_EMAIL: email, GIT_AUTHOR_DATE: `@${date}` };
  return { hash, parents: parents.split(' ').filter(Boolean), author, subject, message };
}

/** Anything but `Name <address>` is a pattern for an author of an earlier commit. */
function authorNamed(git: UserGit, word: string): Environment {
  const search = ['rev-list', '-1', '--all', '-i', `--author=${word}`, '--no-commit-header', '--format=%aN <%aE>'];
  const [, name, email] = /^(.*?)\s*<(.*)>/.exec(/<.*>/.test(word) ? word : (git.ask(search) ?? '')) ?? [];
  if (name === undefined) throw new Refusal({ kind: 'unknown-author', word });
  return { GIT_AUTHOR_NAME: name, GIT_AUTHOR_EMAIL: email };
}

/** `--date` also takes words such as `yesterday`, which the variable does not. */
function exactDate(git: UserGit, word: string): string {
  const ident = { GIT_AUTHOR_NAME: 'any', GIT_AUTHOR_EMAIL: 'any', GIT_AUTHOR_DATE: word };
  if (git.with(ident).ask(['var', 'GIT_AUTHOR_IDENT'])) return word;
  // `rev-parse` reads any nonsense as now, so `config` has to say whether it is a date at all.
  if (!git.ask(['-c', `elbowroom.date=${word}`, 'config', '--type=expiry-date', 'elbowroom.date']))
    throw new Refusal({ kind: 'bad-date', word });
  return git.run(['rev-parse', `--since=${word}`]).replace('--max-age=', '@');
}

/** @param source the commit that is amended, or whose message is reused */
export function authorOf(git: UserGit, { author, date, resetAuthor }: CommitOptions, source?: Described): Environment {
  return {
    ...(resetAuthor ? {} : source?.author),
    ...(author === undefined ? {} : authorNamed(git, author)),
    ...(date === undefined ? {} : { GIT_AUTHOR_DATE: exactDate(git, date) }),
  };
}

export function signingFlags(git: UserGit, gpgSign?: CommitOptions['gpgSign']): string[] {
  const choice = gpgSign ?? git.ask(['config', '--type=bool', 'commit.gpgSign']) === 'true';
  return choice === false ? [] : [`-S${choice === true ? '' : choice}`];
}

export const commitTree = (git: UserGit, tree: string, parents: string[], message: string, flags: string[]): string =>
  git.run(['commit-tree', tree, ...parents.flatMap((parent) => ['-p', parent]), ...flags], `${message.trimEnd()}\n`);
