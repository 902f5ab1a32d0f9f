import { isGuarded } from '../git/locate.ts';
import { callerId } from '../model/session.ts';
import { plural, printable } from '../model/text.ts';
import type { WovenFile } from '../ownership/ownership.ts';
import { saveSnapshot } from '../snapshots/save.ts';
import type { Context } from './context.ts';

type Cause = Omit<Parameters<typeof saveSnapshot>[2]['cause'], 'by'>;

const cannotRestore = (why: string): string => `elbowroom: note [snapshot]: ${why}, so it cannot be restored.`;

/** Snapshots files, each in its own repository's store. What could not be saved is added to the context's notes. */
export function keep(context: Context, files: WovenFile[], cause: Cause): void {
  const roots = new Map(files.map(({ worktree }) => [worktree?.root, worktree]));
  for (const [root, worktree] of roots) {
    const place = worktree && isGuarded(worktree) ? worktree : context.worktree;
    if (!place) continue;
    const own = files
      .filter((file) => file.worktree?.root === root)
      .map(({ path, changes }) => ({ path, owners: [...new Set(changes.flatMap(({ owners }) => owners))] }));
    const request = { root, files: own, cause: { ...cause, by: callerId(context.caller) } };
    const { tooLarge, failed } = saveSnapshot(place, context.config, request);
    for (const path of tooLarge) context.notes.push(cannotRestore(`${printable(path)} is over the size cap`));
    if (cause.kind === 'before-command' && failed.length > 0) {
      context.notes.push(
        cannotRestore(`${plural(failed.length, 'file')} could not be saved in ${printable(place.stateDir)}`),
      );
    }
  }
}
