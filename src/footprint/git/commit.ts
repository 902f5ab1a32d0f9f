import type { CommitRef } from '../../model/footprint.ts';
import { droppedCommits } from '../dropped-commits.ts';
import { isVersioned, type PendingFile, setIndex, UNKNOWN, versionOf } from '../pending-file.ts';
import type { Call, Subcommand } from './call.ts';
import { filesMatching, PATHSPEC_OPTIONS, pathspecsOf, plainPaths } from './pathspecs.ts';
import { tipOf } from './revisions.ts';

/** Stages what the command line names, and returns the files whose index version goes into the commit. */
function gather(call: Call, pathspecs: string[]): PendingFile[] {
  const { given, projection } = call;
  let named: PendingFile[] = [];
  if (given.has('all')) named = projection.files.filter((file) => file.tracked);
  else if (pathspecs.length > 0) named = filesMatching(call, pathspecs).filter(isVersioned);
  for (const file of named) setIndex(file, file.disk);
  const isPartial = given.has('only') || (pathspecs.length > 0 && !given.has('include'));
  return (isPartial ? named : projection.files).filter((file) => file.index !== file.head && file.index !== UNKNOWN);
}

/** Moves HEAD on, and returns the commit that an amend replaces, unless the command made that one itself. */
function advance(call: Call): CommitRef[] {
  const { head } = call.projection;
  const { base, fresh } = head.tip;
  if (!call.given.has('amend')) head.tip = { base, fresh: fresh + 1 };
  if (!call.given.has('amend') || fresh > 0 || !base) return [];
  const parent = tipOf(call, 'HEAD^')?.base;
  head.tip = { base: parent, fresh: 1 };
  return droppedCommits(call.worktree, head.branch, base, parent).filter(({ hash }) => hash === base);
}

export const commit: Subcommand = {
  options: `a|all i|include o|only amend dry-run short porcelain long z|null p|patch interactive allow-empty m|message=
    F|file= C|reuse-message= c|reedit-message= t|template= fixup= squash= author= date= cleanup= trailer= S|gpg-sign=?
    u|untracked-files=? ${PATHSPEC_OPTIONS}`,
  footprint(call) {
    const { given, projection } = call;
    if (given.has('dry-run', 'short', 'porcelain', 'long', 'null')) return undefined;
    const pathspecs = pathspecsOf(call);
    if (given.has('all') && pathspecs?.length) return undefined;
    const isRewording = given.value('fixup')?.startsWith('reword:');
    const files = pathspecs && !given.has('patch', 'interactive') && !isRewording ? gather(call, pathspecs) : [];
    const taken = files.map((file) => versionOf(file, file.index));
    for (const file of files) file.head = file.index;
    const joins = projection.operation;
    if (joins?.kind !== 'rebase' && joins?.kind !== 'am') projection.operation = undefined;
    const paths = pathspecs?.length ? plainPaths(call, pathspecs) : undefined;
    return {
      takes: { how: 'commit', files: taken, paths },
      drops: { how: 'amend', commits: advance(call) },
      joins,
    };
  },
};
