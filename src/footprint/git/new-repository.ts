import { basename } from 'node:path';
import { isKnown, parseArguments } from '../../git/arguments.ts';
import type { CommandLine } from '../../git/global-options.ts';
import { realPath } from '../../platform/paths.ts';

const OPTIONS = `b|branch= o|origin= c|config= u|upload-pack= j|jobs= depth= reference= filter= template= separate-git-dir=
  shallow-since= shallow-exclude= initial-branch= object-format= ref-format=`;

/** The folder in which `git init` or `git clone` makes a repository. */
export function newRepositoryRoot({ cwd, words: [subcommand, ...args] }: CommandLine): string | undefined {
  if (subcommand !== 'init' && subcommand !== 'clone') return undefined;
  const [first, second] = parseArguments(args, OPTIONS)?.operands ?? [];
  const named = first && basename(first.replace(/\/?\.git\/?$/, '').replaceAll(':', '/'));
  const folder = subcommand === 'init' ? (first ?? '.') : (second ?? named);
  return folder && isKnown(folder) ? realPath(cwd, folder) : undefined;
}
