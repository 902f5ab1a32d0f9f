import { ABSENT, type PendingFile, replaceOnDisk, setIndex, UNKNOWN } from '../pending-file.ts';
import type { FootprintParts } from '../parts.ts';
import type { Call, Subcommand } from './call.ts';
import { filesMatching, PATHSPEC_OPTIONS, pathspecsOf, plainPaths } from './pathspecs.ts';
import { expectedTip } from './revisions.ts';
import { recurseIntoSubmodules } from './submodule.ts';

export const RESTORE_OPTIONS = `f|force p|patch 2|ours 3|theirs m|merge conflict= overlay recurse-submodules=?
  ${PATHSPEC_OPTIONS}`;

interface Restoration {
  pathspecs: string[] | undefined;
  /** Without one, files come from the index. */
  source?: string;
  index: boolean;
  /** Files that the source lacks are left alone. */
  overlay: boolean;
}

/** Puts another version in the index only. What cannot be told is left to the commit hooks. */
export function unstage(call: Call, pathspecs: string[] | undefined, source: string): void {
  const tip = expectedTip(call, source);
  if (!tip) return;
  const contentFor = pathspecs && !call.given.has('patch') ? call.projection.contentsAt(tip) : undefined;
  for (const file of filesMatching(call, pathspecs)) {
    if (contentFor) setIndex(file, contentFor(file));
    else if (file.index !== file.head) file.index = UNKNOWN;
  }
}

export function restoreFiles(call: Call, { pathspecs, source, index, overlay }: Restoration): FootprintParts[] {
  const { given, projection } = call;
  const tip = source === undefined ? undefined : expectedTip(call, source);
  if (source !== undefined && !tip) return [];
  const contentFor = tip ? projection.contentsAt(tip) : (file: PendingFile) => file.index;
  const isReached = (file: PendingFile): boolean => contentFor(file) !== ABSENT || (file.tracked && !(tip && overlay));
  const matched = filesMatching(call, pathspecs);
  const named = (pathspecs && plainPaths(call, pathspecs)) ?? [];
  // One path that git does not know fails the whole command.
  if (matched.some((file) => !isReached(file) && named.includes(file.path))) return [];
  const takesConflicts = tip || given.has('ours', 'theirs', 'merge', 'conflict');
  const files = matched.filter((file) => isReached(file) && (takesConflicts || !file.unmerged));
  const joins = files.some((file) => file.unmerged) ? projection.operation : undefined;
  const lost = replaceOnDisk(files, contentFor, { index });
  if (source !== undefined) projection.written = true;
  const discards = { how: index ? 'reset' : 'restore', files: lost, source: tip?.base ? source : undefined } as const;
  return [{ discards, joins }, ...recurseIntoSubmodules(call, pathspecs)];
}

export const restore: Subcommand = {
  options: `s|source= S|staged W|worktree ${RESTORE_OPTIONS}`,
  footprint(call) {
    const { given } = call;
    const pathspecs = pathspecsOf(call);
    if (pathspecs?.length === 0 && !given.has('patch')) return undefined;
    const index = given.has('staged');
    const source = given.value('source') ?? (index ? 'HEAD' : undefined);
    if (given.choice('worktree') ?? !index) {
      return restoreFiles(call, { pathspecs, source, index, overlay: given.has('overlay') });
    }
    if (source) unstage(call, pathspecs, source);
    return undefined;
  },
};
