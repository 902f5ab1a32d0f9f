// Git is about to move a ref. A veto is clean only where no file has changed yet; elsewhere this can only warn.
import { observeWorktree } from '../../engine/observe.ts';
import { type Answer } from '../../engine/request.ts';
import { footprintsOf } from '../../footprint/footprints.ts';
import { refMoveFootprint } from '../../footprint/hooks.ts';
import { describeCommits, isNullHash } from '../../git/history.ts';
import { operationIn } from '../../git/operation.ts';
import { authorOf, recordAuthor, recordStarter } from '../../journal/authors.ts';
import type { Footprint } from '../../model/footprint.ts';
import { lastWord } from './commit.ts';
import { asAuthor, type Hook, PASSED, readInput } from './hook.ts';

interface Update {
  ref: string;
  /** Also absent where git does not check the old value. */
  from?: string;
  to?: string;
}

const MAKES_COMMITS = ['cherry-pick', 'revert', 'am', 'merge', 'pull'];

function readUpdates(): Update[] {
  const hashOf = (text = '0'): string | undefined => (isNullHash(text) || text.startsWith('ref:') ? undefined : text);
  const rows = readInput().split('\n').filter(Boolean);
  return rows.map((row) => row.split(' ')).map(([from, to, ref = '']) => ({ ref, from: hashOf(from), to: hashOf(to) }));
}

const judgeNow = (hook: Hook, footprints: Footprint[], tooLate = false): Answer =>
  hook.check('reference-transaction', footprints, tooLate);

function onStash(hook: Hook, entry: string): Answer {
  const { worktree, subcommand, args, intent } = hook;
  // lint-staged and a failed autostash `store` an entry that takes nothing off the disk.
  const pushes = subcommand === 'stash' && !['store', 'drop', 'pop', 'branch'].includes(args[0] ?? '');

  const answer = pushes ? judgeNow(hook, footprintsOf([intent])) : PASSED;
  if (!answer.refused && !authorOf(worktree, entry)) recordAuthor(worktree, entry, asAuthor(hook.context()));
  return answer;
}

/** ORIG_HEAD is the first ref that a reset or a merge writes. */
function onOriginalHead(hook: Hook): Answer {
  const { worktree, subcommand, args, intent } = hook;
  if (subcommand === 'reset') {
    const isSoft = args.some((word) => word.startsWith('--so'));
    if (!isSoft) observeWorktree(hook.context());
    return judgeNow(hook, footprintsOf([intent]), !isSoft);
  }
  if ((subcommand !== 'merge' && subcommand !== 'pull') || operationIn(worktree)) return PASSED;
  recordStarter(worktree, asAuthor(hook.context()));
  return judgeNow(hook, footprintsOf([intent]));
}

function onNewCommit(hook: Hook, { from, to = '' }: Update): Answer {
  const { worktree, subcommand, args } = hook;
  const [commit] = describeCommits(worktree, [to]);
  if (!commit) return PASSED;
  if (subcommand === 'commit' || (subcommand === 'merge' && args.includes('--continue')))
    return lastWord(hook, from, commit);
  const isFastForward = ['merge', 'pull'].includes(subcommand) && commit.parents.length < 2;
  const isNew = commit.parents[0] === from && !isFastForward && !authorOf(worktree, to);
  if (isNew) recordAuthor(worktree, to, asAuthor(hook.context()));
  return PASSED;
}

function onBranches(hook: Hook, updates: Update[]): Answer {
  const { worktree, subcommand, intent } = hook;
  const [first] = updates;
  if (first?.to && (subcommand === 'commit' || MAKES_COMMITS.includes(subcommand))) return onNewCommit(hook, first);
  if (subcommand === 'switch' || subcommand === 'checkout') {
    // A new branch at HEAD changes no file. With a start point, the files have changed already.
    const creates = updates.some(({ ref, to }) => ref !== 'HEAD' && to);
    const atHead = creates
      ? footprintsOf([intent]).filter(({ moves, discards }) => moves && !moves.startPoint && !discards)
      : [];
    return judgeNow(hook, atHead);
  }
  if (subcommand === 'branch') return judgeNow(hook, footprintsOf([intent]));
  if (subcommand !== 'update-ref' && subcommand !== 'fetch' && subcommand !== 'receive-pack') return PASSED;
  const moves = updates
    .filter(({ ref }) => ref !== 'HEAD')
    .map(({ ref, from, to }) => refMoveFootprint(worktree, ref, from, to));
  return judgeNow(
    hook,
    moves.filter(({ drops }) => drops?.commits.length),
  );
}

export function referenceTransaction(hook: Hook): Answer {
  const updates = readUpdates();
  const named = (...refs: string[]): Update | undefined => updates.find(({ ref }) => refs.includes(ref));
  const stash = named('refs/stash')?.to;
  if (stash) return onStash(hook, stash);
  if (named('ORIG_HEAD')) return onOriginalHead(hook);
  if (!named('CHERRY_PICK_HEAD', 'REVERT_HEAD')) return onBranches(hook, updates);
  if (!operationIn(hook.worktree) || !hook.args.some((word) => /^--(con|sk)/.test(word))) {
    recordStarter(hook.worktree, asAuthor(hook.context()));
  }
  return PASSED;
}
