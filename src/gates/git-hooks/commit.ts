import { withNotes } from '../../engine/context.ts';
import { observeNews } from '../../engine/observe.ts';
import { type Answer } from '../../engine/request.ts';
import { footprintsOf } from '../../footprint/footprints.ts';
import { listCommits } from '../../git/commits.ts';
import { changedBetween, type CommitFacts } from '../../git/history.ts';
import { operationIn } from '../../git/operation.ts';
import { statusOf } from '../../git/status-cache.ts';
import { approveCommit } from '../../journal/approvals.ts';
import { recordAuthor } from '../../journal/authors.ts';
import type { FileVersion, Footprint } from '../../model/footprint.ts';
import { asAuthor, type Hook } from './hook.ts';

/** The command line tells the message, the paths and whether it amends. Git itself tells what is taken. */
function commitFootprint({ worktree, intent, subcommand, isWhole }: Hook, files: FileVersion[]): Footprint {
  // Without its index, the command is read against the status that is known already.
  const [typed] = subcommand === 'commit' && isWhole ? footprintsOf([{ ...intent, env: {} }]) : [];
  const takes = { ...typed?.takes, how: 'commit' as const, files };
  return { intent, worktree, subcommand, takes, drops: typed?.drops, joins: operationIn(worktree) };
}

export function preCommit(hook: Hook): Answer {
  const { worktree, intent, pid } = hook;
  const context = hook.context();
  const status = statusOf(worktree, intent.env.GIT_INDEX_FILE);
  const files = status.files
    .filter(({ staged }) => staged)
    .map(({ path, index }): FileVersion => ({
      path,
      version: index ? { kind: 'blob', hash: index.hash } : { kind: 'absent' },
    }));

  const answer = hook.check('pre-commit', [commitFootprint(hook, files)]);
  if (answer.refused || answer.failedOpen) return answer;
  // Only the last word can tell what an amend drops, if its arguments are not known.
  const isJudged = hook.isWhole || !hook.hasArgument('--am');
  if (pid && isJudged) approveCommit(worktree, pid, { head: status.head, author: asAuthor(context), files });
  // The repository's own hooks come next, and a failing lint-staged erases what peers have written.
  observeNews(context, worktree);
  return withNotes(context, answer);
}

/** The last word on a commit that pre-commit did not see, or that has changed since. */
export function lastWord(hook: Hook, old: string | undefined, commit: CommitFacts): Answer {
  const { worktree } = hook;
  const context = hook.context();
  const footprint = commitFootprint(hook, changedBetween(worktree, old, commit.hash));
  const amends = old !== undefined && commit.parents[0] !== old;
  const drops = amends ? { how: 'amend' as const, commits: listCommits(worktree, ['-1', old]) } : undefined;
  const answer = hook.check('reference-transaction', [{ ...footprint, drops }]);
  if (!answer.refused) recordAuthor(worktree, commit.hash, asAuthor(context));
  return answer;
}
