import { isGuarded } from '../git/locate.ts';
import { callerId } from '../model/session.ts';
import { printable } from '../model/text.ts';
import type { WovenFile } from '../ownership/ownership.ts';
import { saveSnapshot } from '../snapshots/save.ts';
import { attempt } from '../store/files.ts';
import type { Context } from './context.ts';

type Cause = Omit<Parameters<typeof saveSnapshot>[2]['cause'], 'by'>;

/** Snapshots files, each in its own repository's store. What could not be saved is added to the context's notes. */
export function keep(context: Context, files: WovenFile[], cause: Cause): void {
  const roots = new Map(files.map(({ worktree }) => [worktree?.root, worktree]));
  for (const [root, worktree] of roots) {
    const place = worktree && isGuarded(worktree) ? worktree : context.worktree;
    if (!place) continue;
    const own = files
      .filter((file) => file.worktree?.root === root)
      .map(({ path, changes }) => ({ path, owners: [...new Set(changes.flatMap(({ owners }) => owners))] }));
    attempt(() => {
      const { tooLarge } = saveSnapshot(place, context.config, {
        root,
        files: own,
        cause: { ...cause, by: callerId(context.caller) },
      });
      const notes = tooLarge.map(
        (path) => `elbowroom: note [snapshot]: ${printable(path)} is over the size cap, and cannot be restored.`,
      );
      context.notes.push(...notes);
    });
  }
}
