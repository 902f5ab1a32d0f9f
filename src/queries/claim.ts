import { worktreeOf } from '../git/locate.ts';
import { addClaim } from '../journal/claims.ts';
import { Failure } from '../model/failure.ts';
import { printable } from '../model/text.ts';
import { isWithin, realPath, shortPath } from '../platform/paths.ts';
import type { Viewer } from './viewer.ts';

/** Claims paths for the calling session, and says so. */
export function claimPaths({ me, cwd }: Viewer, globs: string[], why: string | undefined): string {
  if (!me) throw new Failure('failed', 'a claim ends with its session, and no calling session could be identified.');
  const worktree = worktreeOf(cwd);
  if (!worktree) throw new Failure('failed', `${cwd} is not in a git worktree.`);
  if (globs.includes('')) throw new Failure('usage', 'an empty pattern claims nothing.');
  const paths = globs.map((glob) => realPath(cwd, glob));
  const outside = paths.find((path) => !isWithin(worktree.root, path));
  if (outside) throw new Failure('usage', `${outside} is outside your worktree.`);
  const relative = paths.map((path) => (path === worktree.root ? '**' : shortPath(worktree.root, path)));
  addClaim(worktree, { session: me.id, globs: relative, why });
  return printable(`Claimed ${relative.join(', ')}.`);
}
