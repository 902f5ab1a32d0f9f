// Git is about to move a ref. A veto is clean only where no file has changed yet; elsewhere this can only warn.
import { observeWorktree } from '../../engine/observe.ts';
import { type Answer } from '../../engine/request.ts';
import { refMoveFootprint } from '../../footprint/hooks.ts';
import { describeCommits, isNullHash } from '../../git/history.ts';
import { operationIn } from '../../git/operation.ts';
import { authorOf, recordAuthor, recordStarter } from '../../journal/authors.ts';
import { isSwitch, onNewBranch } from './checkout.ts';
import { lastWord } from './commit.ts';
import { asAuthor, continues, type Hook, PASSED, readInput } from './hook.ts';
import { onStash } from './stash.ts';

interface Update {
  ref: string;
  /** Also absent where git does not check the old value. */
  from?: string;
  to?: string;
}

const MAKES_COMMITS = ['commit', 'cherry-pick', 'revert', 'am', 'merge', 'pull'];
const MOVES_REFS = ['update-ref', 'fetch', 'receive-pack'];
const GATE = 'reference-transaction';

function readUpdates(): Update[] {
  const hashOf = (text = '0'): string | undefined => (isNullHash(text) || text.startsWith('ref:') ? undefined : text);
  const rows = readInput().split('\n').filter(Boolean);
  return rows.map((row) => row.split(' ')).map(([from, to, ref = '']) => ({ ref, from: hashOf(from), to: hashOf(to) }));
}

/** Any other reset has changed the index, and perhaps the files, before it moves a ref. */
const isSoft = (hook: Hook): boolean => hook.hasArgument('--so');

/** ORIG_HEAD is the first ref that a reset or a merge writes. */
function onOriginalHead(hook: Hook): Answer {
  const { worktree, subcommand } = hook;
  if (subcommand === 'reset') {
    if (!isSoft(hook)) observeWorktree(hook.context());
    return hook.check(GATE, hook.footprints(), !isSoft(hook));
  }
  if ((subcommand !== 'merge' && subcommand !== 'pull') || operationIn(worktree)) return PASSED;
  recordStarter(worktree, asAuthor(hook.context()));
  return hook.check(GATE, hook.footprints());
}

function onNewCommit(hook: Hook, { from, to = '' }: Update): Answer {
  const { worktree, subcommand } = hook;
  const [commit] = describeCommits(worktree, [to]);
  if (!commit) return PASSED;
  if (subcommand === 'commit' || (subcommand === 'merge' && continues(hook))) return lastWord(hook, from, commit);
  const isFastForward = ['merge', 'pull'].includes(subcommand) && commit.parents.length < 2;
  const isNew = commit.parents[0] === from && !isFastForward && !authorOf(worktree, to);
  if (isNew) recordAuthor(worktree, to, asAuthor(hook.context()));
  return PASSED;
}

/** Judges by the transaction alone, which shows the commits that each branch would lose. */
function onMovedBranches(hook: Hook, branches: Update[], tooLate = false): Answer {
  const moves = branches.map(({ ref, from, to }) => refMoveFootprint(hook.worktree, ref, from, to));
  const dropping = moves.filter(({ drops }) => drops?.commits.length);
  return hook.check(GATE, dropping, tooLate);
}

function onBranches(hook: Hook, updates: Update[]): Answer {
  const { subcommand, isWhole } = hook;
  const [first] = updates;
  const branches = updates.filter(({ ref }) => ref !== 'HEAD');
  if (first?.to && MAKES_COMMITS.includes(subcommand)) return onNewCommit(hook, first);
  if (isSwitch(hook)) {
    const made = branches.find(({ to }) => to);
    return made ? onNewBranch(hook, made.ref.replace('refs/heads/', '')) : PASSED;
  }
  if (MOVES_REFS.includes(subcommand)) return onMovedBranches(hook, branches);
  if (isWhole) return subcommand === 'branch' ? hook.check(GATE, hook.footprints()) : PASSED;
  return onMovedBranches(hook, branches, subcommand !== 'branch' && !isSoft(hook));
}

export function referenceTransaction(hook: Hook): Answer {
  const updates = readUpdates();
  const named = (...refs: string[]): Update | undefined => updates.find(({ ref }) => refs.includes(ref));
  const stash = named('refs/stash')?.to;
  if (stash) return onStash(hook, stash);
  if (named('ORIG_HEAD')) return onOriginalHead(hook);
  if (!named('CHERRY_PICK_HEAD', 'REVERT_HEAD')) return onBranches(hook, updates);
  if (!operationIn(hook.worktree) || !continues(hook)) {
    recordStarter(hook.worktree, asAuthor(hook.context()));
  }
  return PASSED;
}
