import { resolve } from 'node:path';
import { isKnown } from '../../git/arguments.ts';
import { statOf } from '../../platform/disk.ts';
import type { Call, Subcommand } from './call.ts';
import { pathspecsOf } from './pathspecs.ts';
import { RESTORE_OPTIONS, restoreFiles } from './restore.ts';
import { tipOf } from './revisions.ts';
import { existingDestination, fetchedBranch, goTo, newBranch, newBranchName, SWITCH_OPTIONS } from './switch.ts';

/** An unknown word can be a branch or paths. Its source text usually gives it away. */
const SOUNDS_LIKE_PATHS = /diff|status|find|grep|file|path|\$\{?f\b|\.\w+"?\0/i;

/** Whether a word without `--` after it may be a revision. Git rules out `.` and the like by their form. */
const mayBeRevision = (word: string): boolean =>
  isKnown(word) ? !/^\.\.?(\/|$)|^:(?!\/.)/.test(word) : !SOUNDS_LIKE_PATHS.test(word);

function checkOutPaths(call: Call, source: string | undefined, operands: string[]): ReturnType<typeof restoreFiles> {
  const overlay = call.given.choice('overlay') ?? true;
  return restoreFiles(call, { pathspecs: pathspecsOf(call, operands), source, index: source !== undefined, overlay });
}

export const checkout: Subcommand = {
  options: `b|create= B|force-create= ${SWITCH_OPTIONS} ${RESTORE_OPTIONS}`,
  footprint(call) {
    const { given, cwd } = call;
    const [first, ...rest] = given.operands;
    const name = newBranchName(call);
    if (name) {
      const destination = newBranch(call, name, first);
      return destination && goTo(call, destination);
    }
    if (given.dashesAt === 0 && first) return checkOutPaths(call, undefined, given.operands);
    if (rest.length > 0 || given.has('patch', 'pathspec-from-file')) {
      const hasSource = first && (given.dashesAt || (mayBeRevision(first) && tipOf(call, first)));
      return hasSource ? checkOutPaths(call, first, rest) : checkOutPaths(call, undefined, given.operands);
    }
    if (!given.has('detach') && (first === undefined || first === 'HEAD' || first === '@')) return goTo(call);
    const word = first ?? 'HEAD';
    const mayBeBranch = given.dashesAt || mayBeRevision(word);
    const destination =
      mayBeBranch &&
      (existingDestination(call, word) ?? (statOf(resolve(cwd, word)) ? undefined : fetchedBranch(call, word)));
    return destination ? goTo(call, destination) : checkOutPaths(call, undefined, given.operands);
  },
};
