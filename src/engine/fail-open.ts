import { isGuarded, worktreeOf } from '../git/locate.ts';
import { recordFailure } from '../journal/failures.ts';
import { messageOf } from '../model/failure.ts';
import { clip } from '../model/text.ts';
import { realPath } from '../platform/paths.ts';
import { wordFailedOpen } from '../wording/failure.ts';
import type { Answer, Request } from './request.ts';

/** For a step that the verdict can do without. Undefined if it fails or runs out of time. */
export function unlessItFails<T>(step: () => T): T | undefined {
  try {
    return step();
  } catch {
    return undefined;
  }
}

/** Lets a command through after an error of our own, and logs that. */
export function failOpen(
  error: unknown,
  { gate, cwd, command, dryRun }: Pick<Request, 'gate' | 'cwd' | 'dryRun'> & { command?: string },
): Answer {
  const reason = clip(messageOf(error), 300);
  // Even the folder may be gone.
  const worktree = dryRun ? undefined : unlessItFails(() => worktreeOf(realPath(cwd)));
  if (worktree && isGuarded(worktree)) {
    recordFailure(worktree, {
      at: Date.now(),
      gate,
      reason,
      cwd: worktree.root,
      command: command && clip(command, 500),
    });
  }
  return { refused: false, failedOpen: true, message: wordFailedOpen(reason) };
}
