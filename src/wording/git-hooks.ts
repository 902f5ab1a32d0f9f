import type { HookFault, HookState } from '../git/hooks/state.ts';
import { shellCommand } from '../model/text.ts';

export interface HooksOff {
  why: string;
  /** A command that turns them on. */
  cure: string;
}

/** @param init how to run `init` again */
export function wordHooksOff({ root, folder }: HookState, fault: HookFault, init: string): HooksOff {
  const unset = (...words: string[]): string => shellCommand(['git', '-C', root, 'config', ...words]);
  const elsewhere = `git takes the hooks of ${root} from ${folder}, and not from elbowroom`;
  const wordings: Record<HookFault, HooksOff> = {
    'not-installed': { why: `elbowroom's reference-transaction hook does not run in ${root}`, cure: init },
    'other-path': { why: elsewhere, cure: init },
    'worktree-path': { why: elsewhere, cure: unset('--worktree', '--unset', 'core.hooksPath') },
    'older-git': { why: 'the hooks were installed for git 2.54 and later, and this git is older', cure: init },
    disabled: {
      why: `git's configuration disables elbowroom's hooks in ${root}`,
      cure: unset('hook.elbowroom-reference-transaction.enabled', 'true'),
    },
    'no-scripts': { why: `the scripts that git's hooks run in ${root} are gone`, cure: init },
  };
  return wordings[fault];
}
