import type { Config } from '../config/config.ts';
import type { Worktree } from '../model/worktree.ts';
import type { Unsaved } from '../snapshots/save.ts';
import { tooLargeNote } from '../wording/snapshots.ts';
import { isReported, postFindings } from './findings.ts';

/** Posts once for each uncommitted file that is over the size cap. */
export function reportTooLarge(worktree: Worktree, config: Config, unsaved: Unsaved[]): void {
  const keyFor = (path: string): string => `too-large ${path}`;
  const paths = unsaved.flatMap(({ path, why }) =>
    why === 'too-large' && !isReported(worktree, keyFor(path)) ? path : [],
  );
  if (paths.length === 0) return;
  postFindings(worktree, config, paths.map(keyFor), {
    text: tooLargeNote(config, worktree.root, paths),
    cwd: worktree.root,
  });
}
