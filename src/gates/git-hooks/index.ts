import type { Answer } from '../../engine/request.ts';
import { postCheckout, postIndexChange } from './checkout.ts';
import { preCommit } from './commit.ts';
import type { Hook } from './hook.ts';
import { prePush } from './pre-push.ts';
import { preRebase, rebaseStopped } from './rebase.ts';
import { referenceTransaction } from './reference-transaction.ts';

/** By the names under which hooks/git-hook starts them. */
export const GIT_HOOKS: Record<string, (hook: Hook, args: string[]) => Answer> = {
  'pre-commit': preCommit,
  'reference-transaction': referenceTransaction,
  'post-checkout': postCheckout,
  'post-index-change': postIndexChange,
  'pre-rebase': preRebase,
  'rebase-stopped': rebaseStopped,
  'pre-push': prePush,
};
