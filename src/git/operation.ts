import type { Operation } from '../model/footprint.ts';
import type { Worktree } from '../model/worktree.ts';
import { statOf } from '../platform/disk.ts';
import { pathIn } from '../platform/paths.ts';

/** Files that git writes once, when the operation begins. A rebase comes first: it stops inside picks and merges. */
const MARKERS: [string, Operation['kind']][] = [
  ['rebase-merge/onto', 'rebase'],
  ['rebase-apply/applying', 'am'],
  ['rebase-apply/onto', 'rebase'],
  ['MERGE_HEAD', 'merge'],
  ['CHERRY_PICK_HEAD', 'cherry-pick'],
  ['REVERT_HEAD', 'revert'],
  ['sequencer/head', 'cherry-pick'],
];

export function operationIn({ gitDir }: Worktree): Operation | undefined {
  for (const [marker, kind] of MARKERS) {
    const stat = statOf(pathIn(gitDir, marker));
    if (stat) return { kind, startedAt: stat.mtimeMs };
  }
  return undefined;
}
