// Git commands that put another version of a whole file on the disk or into the index.
import { resolve } from 'node:path';
import type { Effects } from '../model/activity.ts';
import { subcommandOf } from '../model/git-words.ts';
import { isWithin } from '../platform/paths.ts';

export type GitCall = Effects['git'][number];

/** Whether it resolves a conflict, by taking the version of one side. */
export const takesOneSide = ({ args }: GitCall): boolean => args.includes('--ours') || args.includes('--theirs');

/** Whether it says what is to go: one side of a conflict, or with `git rm --cached` the file. */
export const isExplicit = (call: GitCall): boolean => takesOneSide(call) || subcommandOf(call.args) === 'rm';

/** Whether it names the file, or a folder above it, to take it from a version other than HEAD's and the index's. */
export function takesWhole({ args, cwd }: GitCall, path: string): boolean {
  const subcommand = subcommandOf(args);
  const words = args.slice(args.indexOf(subcommand) + 1);
  const operands = words.filter((word) => !word.startsWith('-'));
  // `update-index --cacheinfo` takes a mode, a hash and a path, with commas between.
  const names = (word: string): boolean => isWithin(resolve(cwd, word.replace(/^\d{6},\w+,/, '')), path);
  switch (subcommand) {
    case 'checkout':
    case 'reset': {
      if (takesOneSide({ args, cwd })) return operands.some(names);
      const source = words.find((word) => word === '--' || !word.startsWith('-'));
      return source !== '--' && source !== 'HEAD' && operands.slice(1).some(names);
    }
    case 'restore':
      return words.some((word) => /^(-s|--source|--ours|--theirs)/.test(word)) && operands.some(names);
    case 'rm':
    case 'update-index':
      return operands.some(names);
    case 'read-tree':
      return operands.some((word) => word !== 'HEAD');
    default:
      return false;
  }
}
