// Ownership cannot look at a worktree that is gone, so what went with it is read from the snapshots.
import { reportLosses } from './losses.ts';
import type { Config } from '../config/config.ts';
import type { Command } from '../model/activity.ts';
import type { Disappearance } from '../model/change.ts';
import type { Worktree } from '../model/worktree.ts';
import { targets } from '../sessions/activity/targets.ts';
import type { Sessions } from '../sessions/sessions.ts';
import { historiesOf } from '../snapshots/history.ts';
import { fateOf } from './loss-judge.ts';
import { saveSnapshot } from '../snapshots/save.ts';

/** How long before it was noticed a removal may have run. */
const LOOK_BACK = 5000;

/** @param paths the files that had uncommitted changes at the last look */
export function reportRemoval(worktree: Worktree, config: Config, sessions: Sessions, paths: string[]): void {
  if (paths.length === 0) return;
  const { root } = worktree;
  const at = Date.now();
  const removes = ({ effects }: Command): boolean =>
    effects.git.some(({ args }) => args.includes('worktree') && args.includes('remove')) ||
    effects.targets.some((target) => targets(target, root));
  const remover = sessions.commandsBetween(at - LOOK_BACK, at).findLast(removes);
  const files: { path: string; disappearances: Disappearance[] }[] = [];
  for (const history of historiesOf(worktree, paths)) {
    const version = history.versions.findLast(({ content }) => content.kind !== 'absent');
    if (!version || fateOf(history, version) !== 'lost') continue;
    const { path } = history;
    const loss = { path, owners: version.owners, count: version.work.added.size || 1, lastSeenAt: version.at, at };
    files.push({ path, disappearances: [{ ...loss, by: remover?.session, command: remover?.text }] });
  }
  // No grace: a worktree does not come back by itself.
  reportLosses(worktree, config, sessions, files, 0);
  saveSnapshot(worktree, config, { root, files: paths.map((path) => ({ path, owners: [] })), cause: { kind: 'seen' } });
}
