// Recognises what earlier calls of `commit --branch` have put on a branch.
import { authorOf } from '../../journal/authors.ts';
import type { SessionId } from '../../model/session.ts';
import { literal } from '../../git/status.ts';
import type { UserGit } from '../git/user-git.ts';
import type { SplitFile } from '../selection.ts';
import { editsOf } from '../split/edits.ts';

/** How such a commit starts its line in the branch's reflog. */
export const FROM_ANOTHER_BRANCH = 'commit (from another branch)';

/**
 * Whether the branch holds nothing of the file but earlier states of the work that is still here. Then the present
 * state replaces them, also where lines have been reformatted or taken back since.
 */
export function holdsEarlierState(git: UserGit, branch: string, callers: SessionId[], file: SplitFile): boolean {
  const [ref, pathspec] = [`refs/heads/${branch}`, literal(git.worktree, file.path)];
  const reflog = git.ask(['log', '--walk-reflogs', '--no-show-signature', '--format=%H %gs', ref, '--']) ?? '';
  // A commit on HEAD's side is in no such line, so it gives no time.
  const commits = git.ask(['rev-list', `HEAD...${ref}`, '--', pathspec])?.split('\n') ?? [''];
  const times = commits.map((hash) => {
    const author = hash && reflog.includes(`${hash} ${FROM_ANOTHER_BRANCH}`) && authorOf(git.worktree, hash);
    return author && author.sessions.join() === callers.join() ? author.at : 0;
  });
  // After a discard, every edit here is newer than those commits, and they hold work that exists nowhere else.
  return editsOf(file.lines).some((edit) => file.chosen.has(edit) && edit.mark.at < Math.min(...times));
}
