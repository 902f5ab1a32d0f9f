// The watcher's own look at a worktree, made in the test's process at moments that the test chooses.
import { setTimeout as sleep } from 'node:timers/promises';
import { AGENT_NAMES } from '../../src/agents/index.ts';
import { loadConfig } from '../../src/config/load.ts';
import { worktreeAt } from '../../src/git/locate.ts';
import { inScope } from '../../src/platform/scope.ts';
import { once } from '../../src/platform/lazy.ts';
import { loadSessions } from '../../src/sessions/load.ts';
import { WatchedWorktree } from '../../src/watcher/watched-worktree.ts';

const watched = new WeakMap();

export const inWorld = (world, work) => inScope({ env: world.env, pid: process.pid, deadline: Infinity }, work);

/** A command's whole output, with the ids of snapshots masked too. */
export const shown = (world, result) =>
  world.shown(result).replace(/(snapshot|--from) [0-9a-z]{10}\b/g, '$1 <snapshot>');

function watchedIn(world) {
  if (!watched.has(world)) {
    const fail = (text) => {
      throw new Error(text);
    };
    const one = new WatchedWorktree(worktreeAt(world.root), fail, () => {});
    world.cleanups.push(() => one.tree.close());
    watched.set(world, one);
  }
  return watched.get(world);
}

/** Looks, and looks again for as long as the watcher would, so that all there is to report has been reported. */
export async function look(world) {
  const one = watchedIn(world);
  const config = inWorld(world, () => loadConfig(AGENT_NAMES, one.worktree));
  for (one.lookBy(0); one.dueAt < Infinity;) {
    if (one.dueAt > Date.now()) await sleep(one.dueAt - Date.now());
    one.dueAt = Infinity;
    // The events of the test's last step may not have been delivered yet.
    one.tree.distrust();
    const sessions = once(() => loadSessions(config, { repository: one.worktree }));
    inWorld(world, () => one.look(config, sessions));
  }
}
