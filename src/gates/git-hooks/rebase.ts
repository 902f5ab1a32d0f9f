import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Answer } from '../../engine/request.ts';
import { operationIn } from '../../git/operation.ts';
import { recordStarter } from '../../journal/authors.ts';
import { asAuthor, continues, type Hook, PASSED } from './hook.ts';

/** Git's arguments to this hook leave out `--onto` and `-i`, so only the command line shows what is dropped. */
export function preRebase(hook: Hook): Answer {
  const { worktree, subcommand } = hook;
  const context = hook.context();
  // The autostash is made before this hook, and a veto would strand the edits in it.
  const tooLate = ['rebase-merge', 'rebase-apply'].some((folder) =>
    existsSync(join(worktree.gitDir, folder, 'autostash')),
  );
  const footprints = subcommand === 'rebase' ? hook.footprints() : [];
  const answer = hook.check('pre-rebase', footprints, tooLate);
  if (!answer.refused) recordStarter(worktree, asAuthor(context));
  return answer;
}

/** hooks/git-hook runs this when a rebase stops at a conflict. */
export function rebaseStopped(hook: Hook): Answer {
  const { worktree } = hook;
  const operation = operationIn(worktree);
  if (operation && !continues(hook)) {
    recordStarter(worktree, { ...asAuthor(hook.context()), at: operation.startedAt });
  }
  return PASSED;
}
