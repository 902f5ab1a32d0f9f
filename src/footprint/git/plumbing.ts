import { ABSENT, replaceOnDisk, setIndex, UNKNOWN } from '../pending-file.ts';
import type { Subcommand } from './call.ts';
import { filesMatching, listedPaths, pathspecsOf } from './pathspecs.ts';
import { restoreFiles, unstage } from './restore.ts';
import { tipOf } from './revisions.ts';

export const readTree: Subcommand = {
  options: 'u m reset n|dry-run empty prefix= index-output= recurse-submodules=?',
  footprint(call) {
    const { given, projection } = call;
    const source = given.operands.at(-1);
    if (given.has('dry-run', 'prefix', 'index-output')) return undefined;
    if (source && given.has('u') && given.has('reset')) {
      // A bare tree is no commit, but it wipes the same changes.
      return restoreFiles(call, {
        pathspecs: [],
        source: tipOf(call, source) ? source : 'HEAD',
        index: true,
        overlay: false,
      });
    }
    if (source && given.operands.length === 1) unstage(call, [], source);
    else for (const file of projection.files) setIndex(file, UNKNOWN);
    return undefined;
  },
};

export const checkoutIndex: Subcommand = {
  options: 'f|force a|all stdin z temp prefix= stage=',
  footprint(call) {
    const { given } = call;
    if (!given.has('force') || given.has('temp', 'prefix')) return undefined;
    const named = given.has('stdin') ? listedPaths(call.stdin, given.has('z')) : pathspecsOf(call);
    const paths = given.has('all') ? ['.'] : named;
    if (paths?.length === 0) return undefined;
    const files = filesMatching(call, paths).filter((file) => file.index !== ABSENT && !file.unmerged);
    return { discards: { how: 'restore', files: replaceOnDisk(files, (file) => file.index) } };
  },
};
