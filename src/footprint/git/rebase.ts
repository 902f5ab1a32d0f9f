import { listCommits } from '../../git/commits.ts';
import { tryGit } from '../../git/run.ts';
import type { CommitRef } from '../../model/footprint.ts';
import { droppedCommits } from '../dropped-commits.ts';
import { type Tip, UNKNOWN_TIP } from '../projection.ts';
import type { FootprintParts } from '../parts.ts';
import type { Call, Subcommand } from './call.ts';
import { autostash, isSteering, steer, STEERING_OPTIONS, trackedChanges } from './operation.ts';
import { droppedBetween, expectedTip } from './revisions.ts';
import { type Destination, existingDestination, goTo } from './switch.ts';

interface Plan {
  /** Absent under `--root`. */
  upstream?: Tip;
  onto?: Tip;
  /** The branch to switch to first. */
  branch?: Destination;
}

/** Whether somebody gets to take commits out of the list of those to replay. */
function editsTodo({ given, sequenceEditor, settings }: Call): boolean {
  if (!given.has('interactive')) return false;
  return ![':', 'true', 'cat'].includes(sequenceEditor ?? settings.get('sequence.editor') ?? '');
}

/** A commit that is replayed lives on in its copy, and the journal follows it there. */
function withoutReplayed(call: Call, commits: CommitRef[], tip: Tip, upstream: Tip | undefined): CommitRef[] {
  if (commits.length === 0 || editsTodo(call) || !tip.base) return commits;
  const range = upstream?.base ? [tip.base, `^${upstream.base}`] : [tip.base];
  const replayed = new Set(listCommits(call.worktree, range).map(({ hash }) => hash));
  return commits.filter(({ hash }) => !replayed.has(hash));
}

export function rebaseOnto(call: Call, { upstream, onto = upstream, branch }: Plan): FootprintParts | undefined {
  const { projection, refs, worktree } = call;
  const discards = autostash(call, 'rebase');
  // Git refuses to rebase over uncommitted changes, though an earlier script may yet clear them; `pre-rebase` sees that.
  if (!discards && trackedChanges(call).length > 0) return undefined;
  const moves = branch && goTo(call, branch)[0]?.moves;
  const { tip, branch: name } = projection.head;
  const all = tip.base && !onto ? droppedCommits(worktree, name, tip.base) : [];
  const commits = withoutReplayed(call, onto ? droppedBetween(call, name, tip, onto) : all, tip, upstream);
  projection.head.tip = UNKNOWN_TIP;
  refs.spread = true;
  return { discards, moves, drops: { how: 'rebase', commits }, joins: projection.operation };
}

function mergeBase({ worktree }: Call, one?: Tip, other?: Tip): Tip {
  const base = one?.base && other?.base && tryGit(worktree, ['merge-base', one.base, other.base])?.trim();
  return base ? { base, fresh: 0 } : UNKNOWN_TIP;
}

export const rebase: Subcommand = {
  options: `onto= root keep-base autostash i|interactive f|force-rebase ff autosquash signoff committer-date-is-author-date
    ignore-date r|rebase-merges=? x|exec= s|strategy= X|strategy-option= S|gpg-sign=? C= empty= whitespace= edit-todo
    show-current-patch ${STEERING_OPTIONS}`,
  footprint(call) {
    const { given, projection } = call;
    if (given.has('show-current-patch')) return undefined;
    if (given.has('edit-todo')) return { joins: projection.operation };
    if (isSteering(call)) return steer(call);
    const [upstreamName = '@{upstream}', branchName] = given.has('root') ? ['', ...given.operands] : given.operands;
    const upstream = upstreamName ? expectedTip(call, upstreamName === '-' ? '@{-1}' : upstreamName) : undefined;
    const branch = branchName && branchName !== 'HEAD' ? existingDestination(call, branchName) : undefined;
    if ((upstreamName && !upstream) || (branchName && branchName !== 'HEAD' && !branch)) return undefined;
    const [left, right] = given.value('onto')?.split('...') ?? [];
    let onto = left === undefined ? undefined : expectedTip(call, left || 'HEAD');
    if (left !== undefined && !onto) return undefined;
    if (right !== undefined) onto = mergeBase(call, onto, expectedTip(call, right || 'HEAD'));
    if (given.has('keep-base')) onto = mergeBase(call, upstream, branch?.tip ?? projection.head.tip);
    return rebaseOnto(call, { upstream, onto, branch });
  },
};
