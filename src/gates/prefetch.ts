import { isGuarded, worktreeOf } from '../git/locate.ts';
import { prefetchStatus } from '../git/status-cache.ts';
import type { Intent } from '../model/intent.ts';

const NEEDS_STATUS = new Set([
  'add',
  'checkout',
  'clean',
  'commit',
  'rebase',
  'reset',
  'restore',
  'rm',
  'stash',
  'switch',
]);

/** Git's look at the worktree and ours at the logs take about as long, so they run side by side. A wrong guess is harmless. */
export async function prefetchFor(intents: Intent[]): Promise<void> {
  const intent = intents.find((one) => one.kind === 'git' && NEEDS_STATUS.has(one.args[0] ?? ''));
  const worktree = intent?.kind === 'git' ? worktreeOf(intent.cwd) : undefined;
  if (worktree && isGuarded(worktree)) await prefetchStatus(worktree).catch(() => {});
}
